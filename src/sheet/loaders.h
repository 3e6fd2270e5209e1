/* Which textures each engine loads. */
#pragma once

#include "sheet/target.h"

extern const SnugLoader snug_loader_cocos2d, snug_loader_cocos2d_2, snug_loader_axmol, snug_loader_creator,
    snug_loader_egret, snug_loader_pixi, snug_loader_phaser, snug_loader_libgdx, snug_loader_runtime;

/* For those that take only ordinary images, with or without WebP, and for formats with no one engine. */
extern const SnugLoader snug_loader_web_images, snug_loader_png_and_jpeg, snug_loader_anything;
