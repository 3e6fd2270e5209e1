#pragma once

#include "ui/widgets/widgets.h"

/* Each project that it is given opens in a window of its own; images and folders share one. */
GApplication *snug_application_new(void);
