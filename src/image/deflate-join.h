/* Joining deflate streams that were compressed apart, which libdeflate has no call for. */
#pragma once

#include "base/base.h"

/* How many bytes after the stream snug_deflate_leave_open() may read and write. */
enum { SNUG_DEFLATE_SLACK = 8 };

/* Rewrites a stream so that another can follow it as part of the same one, and returns its new size. The
 * stream is trusted: it must come straight from a compressor. */
gsize snug_deflate_leave_open(guint8 *stream, gsize size);
