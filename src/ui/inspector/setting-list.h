/* Every setting that a subject takes, from the table: the main ones open, the other groups folded. */
#pragma once

#include "ui/inspector/subject.h"
#include "ui/widgets/panel.h"

#define SNUG_TYPE_SETTING_LIST (snug_setting_list_get_type())
G_DECLARE_FINAL_TYPE(SnugSettingList, snug_setting_list, SNUG, SETTING_LIST, SnugPanel)

GtkWidget *snug_setting_list_new(SnugSession *session);

/* Takes the subject. One list serves only sprites and folders, or only atlases and the project. */
void snug_setting_list_show(SnugSettingList *self, SnugSubject *subject);
