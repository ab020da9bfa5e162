/* The button, the four switches and the two LEDs. */
#ifndef PANEL_H
#define PANEL_H

#include "hardware.h"

/* The switches count 1, 2, 4 and 8. The middle two together choose the speed. */
enum { SWITCH_HAND_START = 1, SWITCHES_SPEED = 6, SWITCH_FRESH_MAP = 8 };

/* Below these come the numbers that the Nano's LED blinks. */
enum { SHOW_STARTING = 16, SHOW_SEARCHING, SHOW_RACING };

extern volatile uint8_t panel_shows;
/* It follows the button once that has stopped bouncing. */
extern volatile bool button_is_down;

void panel_init(void);
void panel_tick(const sample *now);

/* While the button is up. */
uint8_t panel_switches(const sample *now);

#endif
