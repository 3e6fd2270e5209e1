/* Which textures each engine loads. */
#pragma once

#include "sheet/target.h"

extern const SnugLoader snug_loader_cocos2d, snug_loader_cocos2d_2, snug_loader_axmol, snug_loader_creator,
    snug_loader_egret;
