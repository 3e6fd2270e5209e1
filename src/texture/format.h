/* The table of texture formats, and the containers that hold them. */
#pragma once

#include "image/image.h"

typedef enum {
    SNUG_PLATFORM_ANDROID = 1 << 0,
    SNUG_PLATFORM_IOS = 1 << 1,
    SNUG_PLATFORM_WEB = 1 << 2,
    SNUG_PLATFORM_MINI_GAME = 1 << 3,
    SNUG_PLATFORM_DESKTOP = 1 << 4,
    SNUG_PLATFORM_ALL = (1 << 5) - 1,
} SnugPlatforms;

typedef enum {
    SNUG_FAMILY_IMAGE, /* png, png8, webp, jpeg: unpacked at load */
    SNUG_FAMILY_RAW,
    SNUG_FAMILY_ETC1,
    SNUG_FAMILY_ETC2,
    SNUG_FAMILY_PVRTC,
    SNUG_FAMILY_ASTC,
    SNUG_FAMILY_BC,
} SnugFamily;

typedef enum {
    SNUG_ALPHA_NONE,
    SNUG_ALPHA_ONE_BIT,
    SNUG_ALPHA_FULL,
    SNUG_ALPHA_PLANE, /* in a second, grey image of the same format */
} SnugAlphaSupport;

typedef enum {
    SNUG_CONTAINER_USUAL, /* not chosen: the target decides */
    SNUG_CONTAINER_OWN,   /* the format is a kind of file itself */
    SNUG_CONTAINER_ASTC,
    SNUG_CONTAINER_PKM,
    SNUG_CONTAINER_PVR,
    SNUG_CONTAINER_PVR2,
    SNUG_CONTAINER_PVR_CCZ,
    SNUG_CONTAINER_KTX,
    SNUG_CONTAINER_DDS,
    SNUG_CONTAINER_COUNT,
} SnugContainer;

typedef struct SnugCodec SnugCodec;

/* What each container calls a format. Zero means that the container cannot hold it. */
typedef struct {
    guint32 gl;       /* the internal format in KTX */
    guint32 gl_type;  /* the same for the texels of a raw format */
    guint64 pvr;      /* version 3 */
    guint8 pvr2;      /* the low byte of the flags */
    guint32 pkm;      /* the version's two digits, then the type */
    guint32 dds;      /* the four-character code, or the flags that say to use the masks */
    guint32 masks[4]; /* red, green, blue and alpha in a little-endian texel */
} SnugFormatNumbers;

typedef struct {
    const char *id;
    const char *label;
    const char *runs_on; /* in plain words, to be translated */
    SnugFamily family;
    SnugAlphaSupport alpha;
    gboolean lossless;
    SnugPlatforms platforms; /* where it can be relied on */
    SnugSize block;
    int block_bytes;       /* in the GPU's memory */
    SnugSize multiple;     /* page sides must be multiples of these */
    gboolean pot_square;   /* pages must be square, and a power of two */
    int min_padding;       /* between sprites and at the page's edge, where neighbouring blocks blend */
    const char *extension; /* if the format is a kind of file itself */
    const SnugCodec *codec;
    SnugFormatNumbers numbers;
} SnugTextureFormat;

typedef struct {
    const SnugTextureFormat *format;
    SnugContainer container;
} SnugTextureChoice;

guint snug_texture_format_count(void);
const SnugTextureFormat *snug_texture_format_at(guint index);
const SnugTextureFormat *snug_texture_format_find(const char *id);

/* Levels run from the full size down to 1×1. */
int snug_mipmap_count(SnugSize size);
SnugSize snug_mipmap_size(SnugSize size, int level);

/* How many blocks it takes each way to cover that size. */
SnugSize snug_texture_blocks(const SnugTextureFormat *format, SnugSize size);

/* The same for a whole level, which in PVRTC has at least two. */
SnugSize snug_texture_grid(const SnugTextureFormat *format, SnugSize size);

/* The bytes of one level of one plane. */
guint64 snug_texture_level_bytes(const SnugTextureFormat *format, SnugSize size);

/* Exact bytes in the GPU's memory, with the alpha plane if there is one. */
guint64 snug_texture_gpu_bytes(const SnugTextureFormat *format, SnugSize size, gboolean mipmaps);

/* What a game uploads from that container: the same, and any padding of rows. */
guint64 snug_texture_payload_bytes(SnugTextureChoice choice, SnugSize size, gboolean mipmaps);

const char *snug_container_id(SnugContainer container);
gboolean snug_container_holds(SnugContainer container, const SnugTextureFormat *format);

/* The container to use when neither the user nor a target names one. */
SnugContainer snug_container_default(const SnugTextureFormat *format);

/* As snug_texture_format_find(), with an error that lists the formats. */
const SnugTextureFormat *snug_texture_format_parse(const char *id, GError **error);

/* Reads `FORMAT` or `FORMAT:CONTAINER`. */
gboolean snug_texture_choice_parse(const char *text, SnugTextureChoice *choice, GError **error);
char *snug_texture_choice_to_text(SnugTextureChoice choice);

/* With its dot: ".png", ".pvr.ccz". The container must have been chosen. */
const char *snug_texture_extension(SnugTextureChoice choice);
