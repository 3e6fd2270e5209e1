"""Builds the OpenGL ES example from the installed library alone, and has Mesa draw real exports with it.

Arguments: snugsheet-cli, the build folder, the example's folder, and the compiler's command.
"""
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import tap
from PIL import Image, ImageDraw

CLI, BUILD, EXAMPLE = (Path(argument).resolve() for argument in sys.argv[1:4])
COMPILER = sys.argv[4:]
ALTERNATIVES = ['astc-4x4', 'etc2-rgba', 'png']
SCREEN, BACKGROUND = (800, 600), (51, 102, 153, 255)


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def build_example():
    root = Path('root').resolve()
    run('meson', 'install', '-C', BUILD, '--no-rebuild', '--tags', 'devel', '--destdir', root)
    package, = root.rglob('snugrt.pc')
    prefix = run('pkg-config', '--variable=prefix', package).strip()
    flags = run('pkg-config', '--cflags', '--libs', f'--define-variable=prefix=root{prefix}', package).split()
    flags += run('pkg-config', '--cflags', '--libs', 'egl', 'glesv2', 'libpng').split()
    shutil.copytree(EXAMPLE, 'example')
    shutil.copy(Path(__file__).with_name('count-draws.c'), 'example')
    sources = Path('example').glob('*.c')
    run(*COMPILER, '-std=c11', *sources, '-Wl,--wrap=glDrawElements', *flags, '-o', 'scene')


def make_art():
    """34 tall and wide sprites, off centre on their canvases, that no turn or flip leaves the same."""
    chance = random.Random(1)
    Path('art').mkdir()
    sprites = {}
    for i in range(34):
        width, height = chance.sample([chance.randint(9, 24), chance.randint(36, 60)], 2)
        y, x = np.mgrid[:height, :width]
        channels = [40 + 200 * x // width, 40 + 200 * y // height, x * 0 + 7 * i, 255 - 2 * x]
        sprite = sprites[f'{i}.png'] = Image.new('RGBA', (72, 68))
        corner = chance.randint(0, 9), chance.randint(0, 7)
        sprite.paste(Image.fromarray(np.dstack(channels).astype(np.uint8)), corner)
        sprite.save(f'art/{i}.png')
    return sprites


def export(*settings, art=None):
    folder = tempfile.mkdtemp(dir='.')
    run(CLI, 'pack', art or WORK / 'art', '-o', folder, '--target', 'binary', *settings)
    return next(Path(folder).glob('*.snb'))


def draw(sheet, scene, without=()):
    """The picture, the formats that were loaded, and the real draw calls."""
    lines = ''.join(' '.join(map(str, line)) + '\n' for line in scene)
    env = dict(os.environ, LIBGL_ALWAYS_SOFTWARE='1', MESA_SHADER_CACHE_DISABLE='true')
    env['ASAN_OPTIONS'] = 'detect_leaks=0'  # Mesa keeps some memory until the process ends.
    log = run(WORK / 'scene', sheet.parent, sheet.name, 'picture.png', *without, input=lines, env=env)
    calls = log.count('glDrawElements')
    assert f'draw calls: {calls}\n' in log, log
    return np.asarray(Image.open('picture.png'), int), re.findall(r'^loaded .* as (.*)', log, re.M), calls


def error_of(picture, scene, sprites):
    """The difference from the sources laid out by Pillow, in the pixels that either has drawn on."""
    expected = Image.new('RGBA', SCREEN, BACKGROUND)
    for x, y, _, _, name in scene:
        expected.alpha_composite(sprites[name], (x - sprites[name].width // 2, y - sprites[name].height // 2))
    expected = np.asarray(expected, int)
    return abs(picture - expected)[((expected != BACKGROUND) | (picture != BACKGROUND)).any(axis=2)][:, :3]


def check_sprites(sheet, most, mean, without=()):
    scene = [(50 + i % 8 * 90, 50 + i // 8 * 90, 0, 0, name) for i, name in enumerate(SPRITES)]
    picture, formats, calls = draw(sheet, scene, without)
    error = error_of(picture, scene, SPRITES)
    assert error.max() <= most and error.mean() <= mean, (formats, error.max(), error.mean())
    return formats, calls


def test_takes_the_best_texture_that_the_device_has():
    sheet = export('--texture', ','.join(ALTERNATIVES))
    for i, (most, mean) in enumerate([(40, 3), (60, 5), (1, 0.5)]):
        assert check_sprites(sheet, most, mean, ALTERNATIVES[:i]) == ([ALTERNATIVES[i]], 1)


def test_falls_back_from_a_damaged_texture():
    sheet = export('--texture', 'rgba8888:ktx,png')
    texture, = sheet.parent.rglob('*.ktx')
    texture.write_bytes(texture.read_bytes()[:-1])
    assert check_sprites(sheet, 1, 0.5) == (['png'], 1)


def test_alpha_plane():
    assert check_sprites(export('--texture', 'etc1-alpha'), 60, 5) == (['etc1-alpha'] * 2, 1)


def test_premultiplied_pages():
    formats, _ = check_sprites(export('--alpha', 'premultiply', '--max-size', '100'), 2, 0.5)
    assert len(formats) > 1


def test_plain_texels_with_mipmaps():
    check_sprites(export('--texture', 'rgba4444:ktx', '--mipmaps', '--sampling', 'nearest'), 32, 7)


def test_another_scale_draws_the_same_scene():
    check_sprites(export('--scale', '200', '--filter', 'nearest'), 1, 0.5)


def test_nine_slice():
    def panel(width, height):
        image = Image.new('RGBA', (width, height), 'red')
        ImageDraw.Draw(image).rectangle((5, 2, width - 7, height - 4), 'yellow')
        return image

    marked = Image.new('RGBA', (26, 14))
    marked.paste(panel(24, 12), (1, 1))
    ImageDraw.Draw(marked).line((6, 0, 18, 0), 'black')
    ImageDraw.Draw(marked).line((0, 3, 0, 9), 'black')
    Path('panels').mkdir()
    marked.save('panels/panel.9.png')
    scene = [(400, 300, 300, 120, 'panel.png')]
    picture, _, _ = draw(export('--sampling', 'nearest', art='panels'), scene)
    assert error_of(picture, scene, {'panel.png': panel(300, 120)}).max() == 0


def test_one_draw_call_in_place_of_thousands():
    chance = random.Random(2)
    names = chance.sample(list(SPRITES) * 100, 3400)
    scene = [(chance.randint(36, 764), chance.randint(34, 566), 0, 0, name) for name in names]
    packed, _, packed_calls = draw(export(), scene)
    loose, formats, loose_calls = draw(export('--no-trim', '--max-size', '72'), scene)
    assert packed_calls == 1 and len(formats) == 34
    assert loose_calls == 1 + sum(a != b for a, b in zip(names, names[1:])) > 3200
    assert abs(packed - loose).max() <= 1 and error_of(packed, scene, SPRITES).max() <= 3


with tempfile.TemporaryDirectory() as work:
    WORK = Path(work)
    os.chdir(WORK)
    build_example()
    SPRITES = make_art()
    tap.run(globals())
