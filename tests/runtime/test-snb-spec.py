"""Reads the version 1 fixture as docs/snb.md says to, sharing no code with the library."""
import ctypes
import ctypes.util
import struct
from pathlib import Path

# `T` is a text.
LAYOUTS = {
    'INFO': 'TIBBH', 'PAGE': 'TIIHH', 'TXTR': 'TTTT', 'FRAM': 'TIHHHHHHHHHHIHHHHdd', 'INDX': 'II',
    'CLIP': 'TIIId', 'STEP': 'TTII', 'EMIT': 'TIII', 'PROP': 'TTIq',
}
TENTH, = struct.unpack('<q', struct.pack('<d', 0.1))
EXPECTED = {
    'INFO': [('ui@2x', 20000, 1, 2, 3)],
    'PAGE': [('ui@2x-0', 0, 3, 64, 64), ('ui@2x-1', 3, 1, 64, 64)],
    'TXTR': [
        ('ui@2x-0.astc-6x6', '', 'astc-6x6', 'ktx'),
        ('ui@2x-0.etc1-alpha', 'ui@2x-0.etc1-alpha@alpha', 'etc1-alpha', 'ktx'),
        ('ui@2x-0.png', '', 'png', ''),
        ('ui@2x-1.png', '', 'png', ''),
    ],
    'FRAM': [
        ('hero/walk_2.png', 0, 1, 2, 30, 40, 3, 4, 50, 60, 1, 1, 0, 0, 0, 0, 0, 0.3, 1),
        ('hero/walk_10.png', 1, 44, 0, 10, 20, 0, 0, 10, 20, 2, 0, 0, 0, 0, 0, 0, 0.5, 0.5),
        ('按钮 a&b".png', 1, 0, 0, 24, 12, 0, 0, 24, 12, 0, 2, 0, 5, 2, 6, 3, 0.5, 0.5),
        ('smile.png', 0, 56, 56, 8, 8, 0, 0, 8, 8, 0, 0, 0x1F600, 0, 0, 0, 0, 0.5, 0.5),
    ],
    'CLIP': [('idle', 0, 1, 0, 1), ('hero/walk', 1, 2, 2, 12.5)],
    'STEP': [('', '', 3, 1), ('start', '', 0, 1), ('', 'footstep', 1, 3)],
    'EMIT': [('smoke', 0, 1, 0), ('sparks', 1, 5, 3)],
    'PROP': [
        ('maxParticles', '', 1, 5), ('maxParticles', '', 1, 250), ('duration', '', 1, -1),
        ('speed', '', 0, TENTH), ('yCoordFlipped', '', 2, 1), ('configName', 'é', 3, 0),
    ],
}
XXHASH = ctypes.CDLL(ctypes.util.find_library('xxhash'))


def xxh32(data):
    return XXHASH.XXH32(data, ctypes.c_size_t(len(data)), 0) & 0xFFFFFFFF


def read(data):
    magic, version, checksum, size, count = struct.unpack_from('<4sIIII', data)
    assert (magic, version, checksum, size) == (b'SNB\x1a', 1, xxh32(data[12:]), len(data))
    entries = struct.iter_unpack('<4sIII', data[20:20 + 16 * count])
    sections = {tag.decode(): rest for tag, *rest in entries}

    def text(offset):
        start = sections['TEXT'][0] + offset
        return data[start:data.index(0, start)].decode()

    def records(tag, layout):
        offset, count, record_size = sections[tag]
        for i in range(count):
            fields = struct.unpack_from('<' + layout.replace('T', 'I'), data, offset + i * record_size)
            yield tuple(text(field) if kind == 'T' else field for kind, field in zip(layout, fields))

    return {tag: list(records(tag, layout)) for tag, layout in LAYOUTS.items()}


sheet = read((Path(__file__).parent / 'fixtures' / 'version-1.snb').read_bytes())
assert xxh32(b'') == 0x02CC5D05
assert sheet.pop('INDX') == sorted((xxh32(frame[0].encode()), i) for i, frame in enumerate(sheet['FRAM']))
assert sheet == EXPECTED, sheet
