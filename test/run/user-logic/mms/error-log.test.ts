import { expect, test } from 'vitest';
import { ErrorLog } from '../../../../run/user-logic/mms/error-log.ts';

test.for([
  [
    'Node',
    "/m/main.js:3\n  throw new Error('lost');\n  ^\n\nError: lost\n    at read (node:fs:5:1)\n    at turn (/m/main.js:3:9) {\n  code: 'X'\n}\n\nNode.js v20.1.0",
    'Error: lost (at turn (/m/main.js:3:9))',
  ],
  [
    'Python',
    'Running\nTraceback (most recent call last):\n  File "main.py", line 9, in <module>\n    main()\n  File "main.py", line 4, in main\n    walls[7]\nKeyError: 7',
    'KeyError: 7 (File "main.py", line 4, in main)',
  ],
  [
    'Java',
    'Exception in thread "main" java.lang.IllegalStateException: lost\n\tat Main.turn(Main.java:8)\n\tat Main.main(Main.java:3)',
    'Exception in thread "main" java.lang.IllegalStateException: lost (at Main.turn(Main.java:8))',
  ],
  [
    'Rust',
    "thread 'main' panicked at src/main.rs:2:5:\nlost\nnote: run with `RUST_BACKTRACE=1` to display a backtrace",
    "thread 'main' panicked at src/main.rs:2:5: lost",
  ],
  [
    'Go',
    'panic: lost\n\ngoroutine 1 [running]:\nmain.main()\n\t/m/main.go:4 +0x25\nexit status 2',
    'panic: lost',
  ],
  [
    'C++',
    "terminate called after throwing an instance of 'std::out_of_range'\n  what():  lost\nAborted",
    "terminate called after throwing an instance of 'std::out_of_range' what():  lost",
  ],
  ['a plain message', 'Running\nno way on', 'no way on'],
  [
    'a log that spoke of an error earlier',
    'heading error 2\nat 3,4\nno way on',
    'heading error 2 … no way on',
  ],
])('the error is found in the last words of %s', ([, text, error]) => {
  const log = new ErrorLog();
  for (const line of text.split('\n')) log.add(line);
  expect(log.describeError()).toBe(error);
});
