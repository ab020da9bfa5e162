/*
 * The yardstick: a plain queue flood, as most mice run it. Standard input holds 16x16 mazes, each as 256 bytes of
 * open sides and 256 bytes that mark the goal. It prints the best mean time of one flood, in microseconds.
 */
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { SIDE = 16, CELLS = SIDE * SIDE, MAX_MAZES = 4096, ROUNDS = 20, UNREACHED = 0xffff };

typedef struct {
  uint8_t open[CELLS];
  uint8_t is_goal[CELLS];
} Input;

static Input mazes[MAX_MAZES];
static uint8_t goals[MAX_MAZES][CELLS];
static int goal_counts[MAX_MAZES];
/* Not static, so that the compiler cannot drop the work. */
uint16_t distances[CELLS];

__attribute__((noinline)) static void flood(const uint8_t *open, const uint8_t *goal, int goal_count) {
  uint8_t queue[CELLS];
  int tail = 0;
  for (int cell = 0; cell < CELLS; cell++) distances[cell] = UNREACHED;
  for (; tail < goal_count; tail++) distances[queue[tail] = goal[tail]] = 0;
  for (int head = 0; head < tail; head++) {
    int cell = queue[head];
    uint16_t next = distances[cell] + 1;
    if (open[cell] & 1 && distances[cell + SIDE] == UNREACHED) distances[queue[tail++] = cell + SIDE] = next;
    if (open[cell] & 2 && distances[cell + 1] == UNREACHED) distances[queue[tail++] = cell + 1] = next;
    if (open[cell] & 4 && distances[cell - SIDE] == UNREACHED) distances[queue[tail++] = cell - SIDE] = next;
    if (open[cell] & 8 && distances[cell - 1] == UNREACHED) distances[queue[tail++] = cell - 1] = next;
  }
}

static double now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(void) {
  size_t count = fread(mazes, sizeof(Input), MAX_MAZES, stdin);
  for (size_t maze = 0; maze < count; maze++) {
    for (int cell = 0; cell < CELLS; cell++) {
      if (mazes[maze].is_goal[cell]) goals[maze][goal_counts[maze]++] = cell;
    }
  }
  double best_us = 1e18;
  for (int round = 0; round < ROUNDS; round++) {
    double begin_us = now_us();
    for (size_t maze = 0; maze < count; maze++) flood(mazes[maze].open, goals[maze], goal_counts[maze]);
    double took_us = now_us() - begin_us;
    if (took_us < best_us) best_us = took_us;
  }
  printf("%f\n", best_us / count);
  return 0;
}
