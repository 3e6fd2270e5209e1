/* Sheets for the runtime's tests. */
#pragma once

#include "runtime/snugrt.h"
#include "sheet/snb.h"

/* One that uses every field of the format. fixtures/version-1.snb holds it. */
SnugSheet *sample_sheet(void);

/* A 64×64 page with these alternatives, each in a file named `<page>.<format>`. */
void sample_add_page(SnugSheet *sheet, const char *const *formats);

/* An untrimmed frame. */
SnugSheetFrame *sample_add_frame(SnugSheet *sheet, const char *name, guint page, SnugRect rect);

GBytes *sample_write(const SnugSheet *sheet);
SnugrtSheet sample_open(GBytes *file);
