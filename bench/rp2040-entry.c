/* What rp2040.bench.ts calls, with the whole interface linked in so that the size is that of a real firmware. */
#include "mouse_logic.h"

enum { MAX_WORDS = 1024 };

/* The last command: its kind, turn and wait, the number of motions, and a letter and a number for each. */
#define ANSWER ((volatile uint32_t *)ANSWER_ADDRESS)

static void on_halt(const char *cause, int line) {
  (void)cause;
  (void)line;
  __asm__("bkpt");
}

void reset(void) { mouse_logic_reset(on_halt); }

void step(uint8_t walls, uint32_t clock_ms) {
  const mouse_logic_command command = mouse_logic_step(walls, clock_ms);
  int word = 0;
  ANSWER[word++] = command.kind;
  ANSWER[word++] = command.turn;
  ANSWER[word++] = command.wait_ms;
  ANSWER[word++] = command.motions;
  for (uint16_t index = 0; index < command.motions && word < MAX_WORDS; index++) {
    const mouse_logic_motion motion = mouse_logic_motion_at(index);
    ANSWER[word++] = (uint32_t)motion.letter;
    ANSWER[word++] = motion.number;
  }
}
