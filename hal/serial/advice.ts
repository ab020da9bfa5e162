const QUOTED_CHARACTERS = 40;
/** Text at the wrong baud rate arrives as bytes of which well over this share are not text. */
const GARBLED_SHARE = 0.2;
const BLUETOOTH_ADVICE =
  ' Over Bluetooth --baud has no effect: an HC-05 or HC-06 comes set to 9600 baud, ' +
  "and must itself be set to the board's rate (docs/driving.md).";

/** serialport's errors have no codes, only the system's words, which differ on Windows. */
export function openingAdvice({ message }: Error): string {
  if (/permission denied/i.test(message)) {
    return 'permission denied. Add yourself to the "dialout" group ("uucp" on Arch) and log in again.';
  }
  if (/busy|cannot lock|access denied/i.test(message)) {
    return 'the port is busy. Close the program that holds it, such as a serial monitor.';
  }
  if (/no such (file|device)|not found/i.test(message)) {
    return 'no such port. Check the cable; "micromouse board list" shows the ports.';
  }
  // 121 is Windows' number for a wait that timed out.
  if (/error code 121\b|semaphore timeout/i.test(message)) {
    return 'the Bluetooth module does not answer. Switch the robot on, and bring it within range.';
  }
  return `cannot open it as a serial port (${message}). "micromouse board list" shows the ports.`;
}

/** Why a board that sent `heard` did not answer the hello. */
export function silenceAdvice(heard: string, path: string, baudRate: number): string {
  const bluetooth = /usb|ttyACM/i.test(path) ? '' : BLUETOOTH_ADVICE;
  const flash = 'flash firmware that speaks this protocol ("micromouse board flash" for a UKMARSBOT)';
  if (heard === '') {
    return `nothing answered. Check the port, the power and the baud rate (${baudRate}), or ${flash}.${bluetooth}`;
  }
  const text = heard.replace(/[^ -~\t\r\n]/g, '');
  if (text.length < heard.length * (1 - GARBLED_SHARE)) {
    return `only garbled bytes came, so the board's baud rate is probably not ${baudRate}. Give its rate with --baud.${bluetooth}`;
  }
  const quote = text.replace(/\s+/g, ' ').trim().slice(0, QUOTED_CHARACTERS);
  return `the board runs other firmware, which said "${quote}". To drive it, ${flash}.`;
}
