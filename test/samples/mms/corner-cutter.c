/* An mms program that never stops in a cell: it senses from each edge, and takes every corner on a diagonal. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 32, FAR = 9999 };
static const int STEP_X[] = {0, 1, 0, -1}, STEP_Y[] = {1, 0, -1, 0};
static int width, height, walls[MAX_SIDE][MAX_SIDE], distances[MAX_SIDE][MAX_SIDE];

static const char *ask(const char *command) {
  static char reply[32];
  puts(command);
  fflush(stdout);
  if (!fgets(reply, sizeof reply, stdin) || !strcmp(reply, "crash\n")) exit(1);
  return reply;
}

static int is_inside(int x, int y) { return x >= 0 && x < width && y >= 0 && y < height; }

static void sense(int x, int y, int heading, const char *query) {
  if (ask(query)[0] != 't') return;
  walls[x][y] |= 1 << heading;
  x += STEP_X[heading], y += STEP_Y[heading];
  if (is_inside(x, y)) walls[x][y] |= 1 << (heading ^ 2);
}

static int beyond(int x, int y, int heading) {
  int open = !(walls[x][y] >> heading & 1) && is_inside(x + STEP_X[heading], y + STEP_Y[heading]);
  return open ? distances[x + STEP_X[heading]][y + STEP_Y[heading]] : -1;
}

/* The way to a cell nearer to the centre, or -1 in the centre and where there is none. */
static int downhill(int from_x, int from_y, int facing) {
  int queue[MAX_SIDE * MAX_SIDE], tail = 0;
  for (int x = 0; x < width; x++)
    for (int y = 0; y < height; y++) {
      distances[x][y] = abs(2 * x + 1 - width) < 2 && abs(2 * y + 1 - height) < 2 ? 0 : FAR;
      if (distances[x][y] == 0) queue[tail++] = x * MAX_SIDE + y;
    }
  for (int head = 0; head < tail; head++)
    for (int x = queue[head] / MAX_SIDE, y = queue[head] % MAX_SIDE, heading = 0; heading < 4; heading++) {
      if (beyond(x, y, heading) != FAR) continue;
      distances[x + STEP_X[heading]][y + STEP_Y[heading]] = distances[x][y] + 1;
      queue[tail++] = (x + STEP_X[heading]) * MAX_SIDE + y + STEP_Y[heading];
    }
  for (int turn = 0; turn < 4; turn++) {
    int distance = beyond(from_x, from_y, (facing + turn) & 3);
    if (distance >= 0 && distance < distances[from_x][from_y]) return (facing + turn) & 3;
  }
  return -1;
}

int main(void) {
  int x = 0, y = 0, heading = 0;
  width = atoi(ask("mazeWidth"));
  height = atoi(ask("mazeHeight"));
  sense(0, 0, 0, "wallFront");
  sense(0, 0, 1, "wallRight");
  if ((heading = downhill(0, 0, 0)) < 0) return 0;
  if (heading == 1) ask("turnRight90");
  ask("moveForwardHalf");
  for (;;) {
    x += STEP_X[heading], y += STEP_Y[heading];
    sense(x, y, (heading + 3) & 3, "wallFrontLeft");
    sense(x, y, heading, "wallFront 2");
    sense(x, y, (heading + 1) & 3, "wallFrontRight");
    int next = downhill(x, y, heading), turn = (next - heading) & 3;
    if (next < 0) break;
    if (turn == 0) {
      ask("moveForward");
    } else if (turn == 2) {
      ask("turnLeft");
      ask("turnLeft");
    } else {
      const char *bend = turn == 1 ? "turnRight45" : "turnLeft45";
      ask(bend);
      ask("moveForwardHalf");
      ask(bend);
    }
    heading = next;
  }
  ask("moveForwardHalf");
  return 0;
}
