#pragma once

/* Guards every widget against faults of GTK 4.8. This is called once, for the whole program. */
void snug_guard_against_toolkit_faults(void);
