#pragma once

/* Frees the ASTC coders that are kept between encodings. They are made again when they are needed. */
void snug_astc_free_idle_coders(void);
