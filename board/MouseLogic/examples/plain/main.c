/*
 * Made by `micromouse compile`: the whole interface in plain C, to run on a computer. From the folder above examples/:
 *   cc -I. examples/plain/main.c mouse_logic.c -o example && ./example
 * Its mouse only pretends, in a maze with no inner walls. Put your mouse's code wherever a comment begins with "Yours".
 */
#include <stdio.h>
#include <stdlib.h>

#include "mouse_logic.h"

static int x, y, heading;
static uint32_t clock_ms;

static bool has_wall(int turn) {
  const int side = (heading + turn) % 4;
  return side == 0 ? y == MOUSE_LOGIC_HEIGHT - 1 : side == 1 ? x == MOUSE_LOGIC_WIDTH - 1 : side == 2 ? y == 0 : x == 0;
}

static uint8_t read_walls(void) {
  /* Yours: compare the sensors with their thresholds. */
  return (has_wall(MOUSE_LOGIC_AHEAD) ? MOUSE_LOGIC_WALL_AHEAD : 0) |
         (has_wall(MOUSE_LOGIC_RIGHT) ? MOUSE_LOGIC_WALL_RIGHT : 0) |
         (has_wall(MOUSE_LOGIC_LEFT) ? MOUSE_LOGIC_WALL_LEFT : 0);
}

static void park(int turn, uint32_t wait_ms) {
  /* Yours: stop in the centre of the cell, turn on the spot and wait. */
  heading = (heading + turn) % 4;
  clock_ms += wait_ms;
}

static uint8_t move(int turn) {
  /* Yours: turn and drive into the next cell. */
  heading = (heading + turn) % 4;
  x += (heading == 1) - (heading == 3);
  y += (heading == 0) - (heading == 2);
  clock_ms += 300;
  return read_walls();
}

static void race(uint16_t motions) {
  /* Yours: drive each motion. */
  printf("speed run:");
  for (uint16_t index = 0; index < motions; index++) {
    const mouse_logic_motion motion = mouse_logic_motion_at(index);
    printf(" %c%d", motion.letter, motion.number);
  }
  printf("\n");
}

static void on_halt(const char *cause, int line) {
  /* Yours: cut the motors. */
  printf("mouse_logic.c:%d: %s\n", line, cause);
  exit(EXIT_FAILURE);
}

/* Searches and makes one speed run. */
static bool run(const uint8_t *saved_map) {
  int moves = 0;
  x = y = heading = 0;
  clock_ms = 0;
  mouse_logic_reset(on_halt);
  /* Leave this out once your mouse can drive a dash. */
  mouse_logic_forbid_dashes();
  if (saved_map && !mouse_logic_restore(saved_map)) printf("the saved map is damaged\n");
  for (uint8_t walls = read_walls();;) {
    const mouse_logic_command command = mouse_logic_step(walls, clock_ms);
    walls = 0;
    if (command.kind == MOUSE_LOGIC_MOVE) {
      walls = move(command.turn);
      moves++;
    } else if (command.kind == MOUSE_LOGIC_PARK) {
      park(command.turn, command.wait_ms);
    } else {
      printf("searched for %d moves\n", moves);
      if (command.kind == MOUSE_LOGIC_RACE) race(command.motions);
      return command.kind == MOUSE_LOGIC_RACE;
    }
  }
}

int main(void) {
  /* Yours: keep this in flash or EEPROM, so that it outlasts a crash or a change of battery. */
  uint8_t map[MOUSE_LOGIC_MAP_BYTES];
  if (!run(NULL)) return EXIT_FAILURE;
  mouse_logic_save(map);
  return run(map) ? EXIT_SUCCESS : EXIT_FAILURE;
}
