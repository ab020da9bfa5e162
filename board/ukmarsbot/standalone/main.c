/* The UKMARSBOT on its own: it waits for the button, searches, and races. docs/standalone.md is its manual. */
#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <util/atomic.h>

#include "control.h"
#include "logic.h"
#include "memory.h"
#include "panel.h"
#include "report.h"
#include "setup.h"
#include "walls.h"

enum { START_DELAY_MS = 1000, HAND_MS = 100, MAX_RUNS = 5, TOP_STEP = 3 };

/* The share of the profile's speeds in a speed run: by step, and by the setting of the speed switches from 1. */
static const __flash uint8_t STEP_PERCENT[TOP_STEP + 1] = {70, 80, 90, 100};
static const __flash uint8_t SWITCHED_PERCENT[] = {60, 80, 100};

const volatile __flash setup_values SETUP = {.mark = "micromouse-setup"};

static uint8_t switches;

/* Saves a little of the map, or else sleeps until the next interrupt. */
static void idle(void) {
  if (!memory_catch_up()) sleep_cpu();
}

static uint16_t clock_ms(void) { return control_sample().now_ms; }

static void wait_since(uint16_t since_ms, uint16_t ms) {
  while ((uint16_t)(clock_ms() - since_ms) < ms && !control_stopped) idle();
}

static void wait_for_action(void) {
  while (control_is_busy()) idle();
}

/* Restarting is what gives a user's strategy fresh variables. The mouse then knows just what it would after a power cut. */
static void __attribute__((noreturn)) stop_and_restart(stop_reason reason) {
  control_stop(reason);
  memory_mark_stale();
  while (memory_is_stale() || button_is_down) idle();
  memory_write_note(NOTE_STOP, control_stopped);
  cli();
  __asm__ volatile("jmp 0");
  __builtin_unreachable();
}

/* The translated logic calls this where JavaScript would have thrown or gone outside an array. */
void logic_halt(int fault, int line) {
  (void)fault;
  (void)line;
  stop_and_restart(STOP_STRATEGY);
}

static void wait_for_button(stop_reason last_stop) {
  panel_shows = last_stop;
  report_print(last_stop);
  while (!button_is_down) {
    if (report_is_asked_for()) report_print(last_stop);
    idle();
  }
  panel_shows = SHOW_STARTING;
  while (button_is_down) idle();
}

static bool sees_hand(void) {
  const sample now = control_sample();
  return now.front > (uint16_t)settings.frontCentred || now.side[LEFT] / 2 > (uint16_t)settings.leftCentred ||
         now.side[RIGHT] / 2 > (uint16_t)settings.rightCentred;
}

static void wait_for_hand(bool is_there) {
  for (uint16_t since_ms = clock_ms(); (uint16_t)(clock_ms() - since_ms) < HAND_MS && !control_stopped; idle()) {
    if (sees_hand() != is_there) since_ms = clock_ms();
  }
}

static void set_up_logic(void) {
  logic_setSize(SETUP.map.width, SETUP.map.height);
  logic_setHabits(SETUP.map.wary, settings.searchTurnMmPerS > 0, SETUP.can_dash);
  for (uint8_t i = 0; i < MAX_GOAL_CELLS; i++) logic_setGoal(i, SETUP.map.goal[i].x, SETUP.map.goal[i].y);
  for (uint8_t cells = 0; cells < MAX_SIDE; cells++) logic_setLegCost(cells, SETUP.leg_costs[cells]);
  for (uint8_t y = 0; y < SETUP.map.height; y++) {
    for (uint8_t x = 0; x < SETUP.map.width; x++) {
      logic_restoreWalls(x, y, memory_north_wall(x, y), memory_east_wall(x, y));
    }
  }
}

static int16_t scaled(int16_t value, uint8_t percent) { return (int32_t)value * percent / 100; }

/* The mouse stands still when this is called, so the control loop is not using these. */
static void set_race_speed(uint8_t percent) {
  settings.straightMmPerS = scaled(SETUP.settings.straightMmPerS, percent);
  settings.straightMmPerS2 = scaled(SETUP.settings.straightMmPerS2, percent);
  settings.turnMmPerS = scaled(SETUP.settings.turnMmPerS, percent);
}

static bool has_crashed(void) { return control_stopped == STOP_STALL || control_stopped == STOP_WALL; }

/* Returns true if this was the last speed run. */
static bool race(void) {
  const uint8_t step = memory_read_note(NOTE_SPEED_STEP) & TOP_STEP;
  const uint8_t switched = (switches & SWITCHES_SPEED) >> 1;
  mouse_action action = {.kind = MOUSE_RACE};
  while (logic_nextMotion() != MOTION_NONE) action.motions++;
  logic_rewindRoute();
  set_race_speed(switched ? SWITCHED_PERCENT[switched - 1] : STEP_PERCENT[step]);
  panel_shows = SHOW_RACING;
  control_begin(&action);
  wait_for_action();
  set_race_speed(100);

  /* A route that has been raced before is sound, so the speed was to blame. */
  if (has_crashed() && step > 0) memory_write_note(NOTE_SPEED_STEP, step - 1);
  if (has_crashed() && step == 0) logic_doubtLastCommand();
  if (control_stopped) return true;
  if (step < TOP_STEP) memory_write_note(NOTE_SPEED_STEP, step + 1);
  logic_raceAgain();
  return memory_read_note(NOTE_RUNS) >= MAX_RUNS;
}

static void explore(logic_command command) {
  panel_shows = SHOW_SEARCHING;
  control_begin(&(mouse_action){
      .kind = command == DO_DASH ? MOUSE_RACE : command == DO_PARK ? MOUSE_PARK : MOUSE_MOVE,
      .turn = logic_turn(),
      .motions = 1,
      .is_dash = command == DO_DASH,
  });
  wait_for_action();
  if (has_crashed()) logic_doubtLastCommand();
}

static void count_run(void) {
  const uint8_t runs = memory_read_note(NOTE_RUNS);
  if (runs < MAX_RUNS && !control_stopped) memory_write_note(NOTE_RUNS, runs + 1);
}

/* Ends with the reason to stop, unless the control loop has one already. */
static stop_reason compete(void) {
  control_leave_wall();
  wait_for_action();
  count_run();
  const sample at_start = control_sample();
  uint8_t walls = walls_look(&at_start);
  for (bool is_over = false; !control_stopped; walls = control_result()) {
    /* The stop at the start between runs is spent on planning the next. */
    const uint16_t wait_ms = logic_waitMs(), since_ms = clock_ms();
    if (wait_ms > 0 && is_over) break;
    const logic_command command = logic_step(walls);
    if (command == DO_NO_ROUTE) return STOP_NO_ROUTE;
    if (command == DO_STRATEGY_FAULT) return STOP_STRATEGY;
    memory_mark_stale();
    if (wait_ms > 0) {
      wait_since(since_ms, wait_ms);
      count_run();
    }
    if (command == DO_RACE) is_over = race();
    else explore(command);
  }
  return STOP_FINISHED;
}

int main(void) {
  settings_load((const settings_values *)(uint16_t)&SETUP.settings);
  logic_reset();
  hardware_init();
  panel_init();
  control_init();

  const uint8_t noted = memory_is_valid() ? memory_read_note(NOTE_STOP) : NOT_STOPPED;
  const stop_reason last_stop = noted == NOT_STOPPED || noted > STOP_STRATEGY ? STOP_FINISHED : noted;
  wait_for_button(last_stop);
  const sample released = control_sample();
  switches = panel_switches(&released);
  control_arm();
  if (switches & SWITCH_HAND_START) {
    wait_for_hand(true);
    wait_for_hand(false);
  }

  const uint16_t since_ms = clock_ms();
  if (!memory_is_valid() || ((switches & SWITCH_FRESH_MAP) && !control_stopped)) memory_wipe();
  if (last_stop == STOP_FINISHED) {
    memory_write_note(NOTE_RUNS, 0);
    memory_write_note(NOTE_SPEED_STEP, 0);
  }
  /* This stands unless the mouse lives to write another. */
  memory_write_note(NOTE_STOP, STOP_POWER_CUT);
  set_up_logic();
  wait_since(since_ms, START_DELAY_MS);
  stop_and_restart(compete());
}
