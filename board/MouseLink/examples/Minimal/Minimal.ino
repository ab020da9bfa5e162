// The smallest board that speaks the protocol. It has no motors or sensors: its actions only take time, and the
// built-in LED stands for the wheels. Put your mouse's code wherever a comment begins with "Yours".
#include <mouse_link.h>

const uint32_t PRETEND_MS = 200;

mouse_link hostLink;
mouse_action action;
uint32_t beganMs;
uint32_t dueMs;

void sendLine(const char *line, uint8_t length) { Serial.write(line, length); }

void stopMouse(bool newSession) {
  // Yours: cut the motors. On a new session, restore the default settings too.
  digitalWrite(LED_BUILTIN, LOW);
}

mouse_set_result changeSetting(const char *name, int32_t value) {
  // Yours: speeds, gains and thresholds.
  return MOUSE_SET_NO_SUCH_NAME;
}

uint8_t readSensors(uint16_t *readings) {
  // Yours: the battery in mV, then the left, front and right sensors.
  readings[0] = 8000;
  readings[1] = readings[2] = readings[3] = 0;
  return 4;
}

void readEncoders(int32_t *left, int32_t *right) {
  // Yours.
  *left = *right = 0;
}

void driveMotors(int32_t leftMv, int32_t rightMv) {
  // Yours.
  digitalWrite(LED_BUILTIN, leftMv != 0 || rightMv != 0);
}

uint8_t readWalls() {
  // Yours: compare the sensors with their thresholds.
  return MOUSE_WALL_LEFT | MOUSE_WALL_RIGHT;
}

void beginAction(const mouse_action *next) {
  action = *next;
  beganMs = millis();
  dueMs = action.kind == MOUSE_RACE ? 0 : action.kind == MOUSE_PARK ? action.wait_ms : PRETEND_MS;
}

void finishAction(int32_t result) {
  digitalWrite(LED_BUILTIN, LOW);
  mouse_link_done(&hostLink, result);
}

// Yours: one step of the action. It must return without waiting for the mouse to arrive.
void continueAction() {
  const uint32_t elapsedMs = millis() - beganMs;
  if (elapsedMs < dueMs) return;
  if (action.kind == MOUSE_MOVE) return finishAction(hostLink.bench ? action.bench_result : readWalls());
  if (action.kind == MOUSE_PARK) return finishAction(0);
  if (action.motions == 0) return finishAction(elapsedMs);
  if (!mouse_link_peek(&hostLink)) return mouse_link_fault(&hostLink, MOUSE_STARVED);
  mouse_link_take(&hostLink);
  action.motions--;
  dueMs += PRETEND_MS;
}

const mouse_board BOARD = {
    "minimal", 0, sendLine, stopMouse, changeSetting, readSensors, readEncoders, driveMotors, readWalls, beginAction,
};

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
  Serial.begin(115200);
  mouse_link_init(&hostLink, &BOARD);
  mouse_link_log(&hostLink, "this board only pretends to move");
}

void loop() {
  mouse_link_tick(&hostLink, millis());
  if (Serial.available()) mouse_link_receive(&hostLink, Serial.read());
  if (hostLink.state != MOUSE_BUSY) return;
  digitalWrite(LED_BUILTIN, !hostLink.held);
  if (!hostLink.held) continueAction();
}
