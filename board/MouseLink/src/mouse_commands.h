/* What each command does, for mouse_link.c alone. */
#ifndef MOUSE_COMMANDS_H
#define MOUSE_COMMANDS_H

#include "mouse_line.h"

/* The session that a well-formed hello names, and 0 for any other command. */
uint16_t mouse_hello_session(const mouse_command *command);

/* Adds what follows `ok` to the reply and returns NULL, or changes nothing and returns what follows `err`. */
const char *mouse_carry_out(mouse_link *link, const mouse_command *command, mouse_line *reply);

/* What `stop` does, ending in the given state. */
void mouse_stop(mouse_link *link, mouse_state state, bool new_session);

/* The protocol's clock, which stays positive. */
static inline int32_t mouse_clock(const mouse_link *link) { return (int32_t)(link->now_ms & INT32_MAX); }

#endif
