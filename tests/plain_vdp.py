"""The video chip one pixel at a time, as its reference describes it, to check the fast one."""


def draw_line(vram, registers, y):
    """A line's 256 colours, its fifth sprite or None, and whether sprites collide on it."""
    backdrop = registers[7] & 15
    if not registers[1] & 0x40:
        return [backdrop] * 256, None, False
    line = [plane_colour(vram, registers, x, y) or backdrop for x in range(256)]
    if registers[1] & 0x10:
        return line, None, False
    sprites, fifth = sprites_on_line(vram, registers, y)
    collided, taken = False, set()
    for colour, xs in reversed(sprites):
        collided |= bool(taken & xs)
        taken |= xs
        for x in xs:
            line[x] = colour or line[x]
    return line, fifth, collided


def plane_colour(vram, registers, x, y):
    names, patterns = (registers[2] & 15) << 10, (registers[4] & 7) << 11
    if registers[1] & 0x10:
        if not 6 <= x < 246:
            return 0
        if registers[1] & 0x08:
            return registers[7] >> 4 if (x - 6) % 6 < 4 else 0
        name = vram[names + y // 8 * 40 + (x - 6) // 6]
        pattern = pattern_byte(vram, registers, name, y, y % 8)
        return (registers[7] >> 4) * (pattern >> 7 - (x - 6) % 6 & 1)
    name = vram[names + y // 8 * 32 + x // 8]
    if registers[1] & 0x08:
        pattern, colours = 0xF0, pattern_byte(vram, registers, name, y, y // 4 % 8)
    elif registers[0] & 0x02:
        offset = 0x2000 | y // 64 << 11 | name << 3 | y % 8
        pattern = pattern_byte(vram, registers, name, y, y % 8)
        colours = vram[offset & (registers[3] << 6 | 0x3F)]
    else:
        pattern, colours = vram[patterns + name * 8 + y % 8], vram[(registers[3] << 6) + name // 8]
    return colours >> 4 if pattern >> 7 - x % 8 & 1 else colours & 15


def pattern_byte(vram, registers, name, y, line):
    patterns = (registers[4] & 7) << 11
    if not registers[0] & 0x02:
        return vram[patterns + name * 8 + line]
    offset = 0x2000 | y // 64 << 11 | name << 3 | line
    return vram[offset & (patterns | (registers[3] & 0x1F) << 6 | 0x3F)]


def sprites_on_line(vram, registers, y):
    size, zoom = 16 if registers[1] & 2 else 8, 2 if registers[1] & 1 else 1
    found = []
    for number in range(32):
        entry = ((registers[5] & 0x7F) << 7) + number * 4
        top, left, name, attribute = vram[entry : entry + 4]
        if top == 0xD0:
            break
        row = (y - top - 1) % 256 // zoom
        if row >= size:
            continue
        if len(found) == 4:
            return found, number
        left -= 32 if attribute & 0x80 else 0
        start = ((registers[6] & 7) << 11) + (name & 0xFC if size == 16 else name) * 8 + row
        columns = {x: (x - left) // zoom for x in range(max(left, 0), min(left + size * zoom, 256))}
        xs = {
            x
            for x, column in columns.items()
            if vram[start + column // 8 * 16] >> 7 - column % 8 & 1
        }
        found.append((attribute & 15, xs))
    return found, None
