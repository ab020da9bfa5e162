/* What the mouse keeps in its EEPROM: the map, and how far the contest has got. */
#ifndef MEMORY_H
#define MEMORY_H

#include <stdbool.h>
#include <stdint.h>

/* Each holds a number from 0 to 15. */
typedef enum { NOTE_STOP, NOTE_RUNS, NOTE_SPEED_STEP, NOTES } memory_note;

/* There is a map, and it was learned for this size and goal. */
bool memory_is_valid(void);
/* Takes up to a second. */
void memory_wipe(void);

/* These wait for a write that is under way, which takes up to 4 ms. */
uint8_t memory_read_note(memory_note note);
void memory_write_note(memory_note note, uint8_t value);
uint8_t memory_north_wall(uint8_t x, uint8_t y);
uint8_t memory_east_wall(uint8_t x, uint8_t y);

/* The logic's map may have changed. */
void memory_mark_stale(void);
bool memory_is_stale(void);
/* Brings one more cell up to date, without waiting. Returns false if there is nothing that it can do just now. */
bool memory_catch_up(void);

#endif
