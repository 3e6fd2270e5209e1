/* What `cost` finds out, and how it is printed. */
#pragma once

#include "atlas/cost.h"
#include "atlas/measure.h"

typedef struct {
    SnugFormatCost cost;
    SnugMeasure measure; /* with --measure */
    char *worst_name;    /* or NULL */
} SnugCostRow;

/* All the chosen atlases at one scale. */
typedef struct {
    int scale;
    SnugLooseCost loose;
    GArray *rows; /* SnugCostRow, one for each chosen format, and PNG first */
} SnugCostTotal;

/* `totals` holds a SnugCostTotal for each scale. */
void snug_print_costs(const GArray *totals, gboolean are_measured);
void snug_print_costs_json(const GArray *totals, gboolean are_measured, const GPtrArray *problems);
