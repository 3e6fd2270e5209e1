/* SPDX-License-Identifier: MIT */
#include "textures.h"

#include <GLES3/gl3.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *
read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

/* OpenGL ES 3 reads ETC1 as ETC2. */
static GLenum
internal_format(const SnugrtFormat *format)
{
    return strcmp(format->id, "etc1") == 0 ? GL_COMPRESSED_RGB8_ETC2 : format->gl_internal_format;
}

static bool
gpu_lists(GLenum format)
{
    GLint count = 0;
    glGetIntegerv(GL_NUM_COMPRESSED_TEXTURE_FORMATS, &count);
    GLint *formats = calloc((size_t)count + 1, sizeof *formats);
    if (!formats)
        return false;
    glGetIntegerv(GL_COMPRESSED_TEXTURE_FORMATS, formats);
    bool listed = false;
    for (GLint i = 0; i < count; i++)
        listed |= (GLenum)formats[i] == format;
    free(formats);
    return listed;
}

static bool
supports(void *refused, const SnugrtTexture *texture)
{
    for (char **id = refused; *id; id++)
        if (strcmp(*id, texture->format) == 0)
            return false;
    const SnugrtFormat *format = snugrt_format_find(texture->format);
    if (!format)
        return strcmp(texture->format, "png") == 0 || strcmp(texture->format, "png8") == 0;
    return format->gl_type != 0 || gpu_lists(internal_format(format));
}

/* Each of these two fills the bound texture, and gives its bytes in memory, or 0. */
static size_t
upload_container(const void *file, size_t size)
{
    SnugrtImage image;
    if (snugrt_image_open(&image, file, size) != SNUGRT_OK)
        return 0;
    size_t total = 0;
    glPixelStorei(GL_UNPACK_ALIGNMENT, image.row_alignment);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)image.level_count - 1);
    for (GLint i = 0; i < (GLint)image.level_count; i++) {
        SnugrtLevel level = image.levels[i];
        if (image.format->gl_type)
            glTexImage2D(GL_TEXTURE_2D, i, (GLint)internal_format(image.format), level.size.width,
                         level.size.height, 0, image.format->gl_format, image.format->gl_type, level.bytes);
        else
            glCompressedTexImage2D(GL_TEXTURE_2D, i, internal_format(image.format), level.size.width,
                                   level.size.height, 0, (GLsizei)level.byte_count, level.bytes);
        total += level.byte_count;
    }
    return total;
}

static size_t
upload_png(const void *file, size_t size, bool mipmaps)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, file, size))
        return 0;
    png.format = PNG_FORMAT_RGBA;
    size_t total = (size_t)png.width * png.height * 4;
    void *pixels = malloc(total);
    bool decoded = pixels && png_image_finish_read(&png, NULL, pixels, 0, NULL);
    if (decoded) {
        glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)png.width, (GLsizei)png.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels);
        if (mipmaps) {
            glGenerateMipmap(GL_TEXTURE_2D);
            total += total / 3;
        }
    }
    png_image_free(&png);
    free(pixels);
    return decoded ? total : 0;
}

static void
set_sampler(const SnugrtSheet *sheet)
{
    static const GLint wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {{GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
                                       {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST}};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sheet->wrap]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sheet->wrap]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filters[sheet->sampling][false]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filters[sheet->sampling][sheet->mipmaps]);
}

static bool
load_plane(const SnugrtLoad *request, const char *name, uintptr_t *handle, size_t *total)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", (const char *)request->sheet_user, name);
    size_t size = 0, bytes = 0;
    void *file = read_file(path, &size);
    if (file) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        set_sampler(request->sheet);
        bytes = request->texture.container ? upload_container(file, size)
                                           : upload_png(file, size, request->sheet->mipmaps);
        *handle = texture;
        *total += bytes;
    }
    free(file);
    bool loaded = glGetError() == GL_NO_ERROR && bytes > 0;
    printf("%s %s as %s\n", loaded ? "loaded" : "could not load", name, request->texture.format);
    return loaded;
}

static void
unload(void *user, const SnugrtGpuTexture *loaded)
{
    glDeleteTextures(2, (GLuint[]){(GLuint)loaded->colour, (GLuint)loaded->alpha});
}

static bool
load(void *user, const SnugrtLoad *request, SnugrtGpuTexture *loaded)
{
    const char *alpha_file = request->texture.alpha_file;
    if (load_plane(request, request->texture.file, &loaded->colour, &loaded->bytes) &&
        (!alpha_file || load_plane(request, alpha_file, &loaded->alpha, &loaded->bytes)))
        return true;
    unload(user, loaded);
    return false;
}

SnugrtDevice
texture_device(char **refused)
{
    return (SnugrtDevice){refused, supports, load, unload};
}
