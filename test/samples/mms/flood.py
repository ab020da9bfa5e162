"""An mms program: flood fill to the centre and back, then one run with merged straights."""
import sys
from collections import deque
from itertools import groupby

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def ask(command):
    print(command, flush=True)
    return sys.stdin.readline().strip()


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
centre = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
walls = {}
cell, facing = (0, 0), 0


def beyond(here, heading):
    return here[0] + STEPS[heading][0], here[1] + STEPS[heading][1]


def exits(here, unseen_is_wall):
    for heading in range(4):
        x, y = beyond(here, heading)
        if 0 <= x < width and 0 <= y < height and not walls.get((here, heading), unseen_is_wall):
            yield heading, (x, y)


def way_to(targets, unseen_is_wall):
    ways, queue = {cell: []}, deque([cell])
    while queue:
        here = queue.popleft()
        if here in targets:
            return ways[here]
        for heading, there in exits(here, unseen_is_wall):
            if there not in ways:
                ways[there] = ways[here] + [heading]
                queue.append(there)
    sys.exit(0)


def go(heading, cells):
    global cell, facing
    for command in ([], ["turnRight"], ["turnRight"] * 2, ["turnLeft"])[(heading - facing) % 4]:
        ask(command)
    assert ask(f"moveForward {cells}") == "ack"
    facing = heading
    for _ in range(cells):
        cell = beyond(cell, heading)


def search(targets):
    way = []
    while cell not in targets:
        for turn, query in ((3, "wallLeft"), (0, "wallFront"), (1, "wallRight")):
            heading = (facing + turn) % 4
            is_wall = ask(query) == "true"
            walls[cell, heading] = walls[beyond(cell, heading), (heading + 2) % 4] = is_wall
            if is_wall:
                print("setWall", *cell, "nesw"[heading])
        print("setColor", *cell, "b")
        if not way or walls.get((cell, way[0])):
            way = way_to(targets, False)
        print("setText", *cell, len(way), "to go")
        go(way.pop(0), 1)


search(centre)
print("found the centre", file=sys.stderr)
search({(0, 0)})
for heading, straight in groupby(way_to(centre, True)):
    go(heading, len(list(straight)))
