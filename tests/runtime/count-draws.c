/* Linked into the example with `--wrap`, to report each draw call that really reaches OpenGL. */
#include <GLES3/gl3.h>
#include <stdio.h>

void __real_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices);
void __wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices);

void
__wrap_glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    puts("glDrawElements");
    __real_glDrawElements(mode, count, type, indices);
}
