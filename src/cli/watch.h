/* `export --watch`. */
#pragma once

#include "cli/cli.h"

/* Exports the saved project now, and again whenever it or its art changes. It never returns. */
[[noreturn]] void snug_watch_and_export(const SnugArguments *arguments);
