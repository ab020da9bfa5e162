/* What the infrared readings mean: which walls there are, and where they put the mouse. */
#ifndef WALLS_H
#define WALLS_H

#include "hardware.h"

/* Tells the locator what it can from the side walls, the ends of walls and the wall ahead. */
void walls_locate(const sample *now);

/* The wall at the end of this cell is there, and within about 45 mm of where it is from the centre. */
bool walls_is_close_ahead(const sample *now);

/* The side beam is on a wall at this moment. */
bool walls_is_beside(const sample *now, uint8_t side);

/* From the centre of a cell. */
uint8_t walls_look(const sample *now);

/* Averages readings taken on the way into a cell. Finishing gives that cell's walls and starts afresh. */
void walls_survey(const sample *now);
uint8_t walls_finish_survey(void);

#endif
