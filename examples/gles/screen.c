/* SPDX-License-Identifier: MIT */
#include "screen.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <png.h>
#include <stdlib.h>

static const char vertex_shader[] =
    "#version 300 es\n"
    "layout(location = 0) in vec4 corner;\n"
    "layout(location = 1) in vec4 colour;\n"
    "uniform vec2 screen;\n"
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    gl_Position = vec4((corner.xy / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);\n"
    "    uv = corner.zw;\n"
    "    tint = colour;\n"
    "}\n";

static const char fragment_shader[] = "#version 300 es\n"
                                      "precision highp float;\n"
                                      "uniform highp sampler2D page, plane;\n"
                                      "uniform bool premultiplied, has_plane;\n"
                                      "in vec2 uv;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() {\n"
                                      "    pixel = texture(page, uv);\n"
                                      "    if (has_plane) pixel.a = texture(plane, uv).g;\n"
                                      "    pixel *= tint;\n"
                                      "    if (!premultiplied) pixel.rgb *= pixel.a;\n"
                                      "}\n";

static bool
make_context(EGLDisplay display)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_ES3_BIT, EGL_NONE};
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglChooseConfig(display, wanted, &config, 1, &count) ||
        count == 0)
        return false;
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void
make_picture(void)
{
    GLuint pixels = 0, framebuffer = 0;
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, SCREEN_WIDTH, SCREEN_HEIGHT);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glViewport(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT);
    glClearColor(0.2f, 0.4f, 0.6f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void
attach_shader(GLuint program, GLenum kind, const char *source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void
make_program(Screen *screen)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "screen"), SCREEN_WIDTH, SCREEN_HEIGHT);
    glUniform1i(glGetUniformLocation(program, "plane"), 1);
    screen->premultiplied_uniform = glGetUniformLocation(program, "premultiplied");
    screen->has_plane_uniform = glGetUniformLocation(program, "has_plane");
}

static void
make_buffers(void)
{
    static const GLushort two_triangles[] = {0, 1, 2, 0, 2, 3};
    GLushort indices[6 * SCREEN_MAX_QUADS];
    for (int i = 0; i < 6 * SCREEN_MAX_QUADS; i++)
        indices[i] = (GLushort)(i / 6 * 4 + two_triangles[i % 6]);
    GLuint buffers[2];
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(SnugrtVertex), NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(SnugrtVertex),
                          (void *)offsetof(SnugrtVertex, colour));
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

bool
screen_open(Screen *screen)
{
    screen->display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!make_context(screen->display))
        return false;
    make_picture();
    make_program(screen);
    make_buffers();
    return glGetError() == GL_NO_ERROR;
}

void
screen_close(Screen *screen)
{
    eglMakeCurrent(screen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(screen->display);
}

void
screen_draw(void *screen, const SnugrtGpuTexture *texture, const SnugrtVertex *vertices, size_t quad_count)
{
    const Screen *self = screen;
    glUniform1i(self->premultiplied_uniform, texture->premultiplied);
    glUniform1i(self->has_plane_uniform, texture->alpha != 0);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, (GLuint)texture->alpha);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, (GLuint)texture->colour);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * quad_count * sizeof *vertices), vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)(6 * quad_count), GL_UNSIGNED_SHORT, NULL);
}

bool
screen_save_png(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = SCREEN_WIDTH,
                     .height = SCREEN_HEIGHT,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    void *pixels = malloc((size_t)SCREEN_WIDTH * SCREEN_HEIGHT * 4);
    if (!pixels)
        return false;
    glReadPixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    /* OpenGL's rows run upwards. */
    bool saved = png_image_write_to_file(&png, path, 0, pixels, -SCREEN_WIDTH * 4, NULL);
    free(pixels);
    return saved;
}
