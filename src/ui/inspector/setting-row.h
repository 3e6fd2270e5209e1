/* One setting of a subject, for a GtkListBox: its label, its editor, why it is fixed, and a way back. */
#pragma once

#include "ui/inspector/subject.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_SETTING_ROW (snug_setting_row_get_type())
G_DECLARE_FINAL_TYPE(SnugSettingRow, snug_setting_row, SNUG, SETTING_ROW, GtkListBoxRow)

GtkWidget *snug_setting_row_new(SnugSession *session, const SnugSetting *setting);

/* Call this with a new subject whenever the project changes. The row hides if the setting does not apply. */
void snug_setting_row_show(SnugSettingRow *self, SnugSubject *subject);

/* ---- For editors, which deal in values as the project file spells them ---- */

const SnugSetting *snug_setting_row_get_setting(SnugSettingRow *self);
const char *snug_setting_row_get_value(SnugSettingRow *self);

/* Shows the value again, in an editor that has gained controls. */
void snug_setting_row_refresh(SnugSettingRow *self);

/* Does nothing while the row is updating its editor. A wrong value is explained, and the old one shown. */
void snug_setting_row_submit(SnugSettingRow *self, const char *value);

typedef struct {
    GtkWidget *(*create)(SnugSettingRow *row);
    void (*show)(SnugSettingRow *row, GtkWidget *editor, const char *value);
    gboolean is_wide; /* it goes below its label */
} SnugEditor;

extern const SnugEditor snug_editor_switch, snug_editor_number, snug_editor_text, snug_editor_long_text,
    snug_editor_path, snug_editor_options, snug_editor_scales;
