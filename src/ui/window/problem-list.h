/* The problems of every atlas, each with its fix. It is filled only while it can be seen. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_PROBLEM_LIST (snug_problem_list_get_type())
G_DECLARE_FINAL_TYPE(SnugProblemList, snug_problem_list, SNUG, PROBLEM_LIST, SnugPanel)

GtkWidget *snug_problem_list_new(SnugSession *session);
