"""Just enough of an STDF V4 writer to make the records that the public samples lack."""

import struct


def text(value):
    return bytes([len(value)]) + value.encode()


class Stdf:
    def __init__(self, order="<"):
        self.order, self.data = order, b""
        self.record(0, 10, self.pack("BB", 1 if order == ">" else 2, 4))
        self.record(1, 10, self.pack("IIBcccHc", 0, 0, 1, b"P", b" ", b" ", 0, b" ") + text("L27") + text("") * 4)

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def record(self, kind, subkind, body):
        self.data += self.pack("HBB", len(body), kind, subkind) + body

    def wafer(self, name):
        self.record(2, 10, self.pack("BBI", 1, 255, 0) + text(name))

    def pin(self, index, name):
        self.record(1, 60, self.pack("HH", index, 0) + text("") * 2 + text(name))

    def start(self, site=0):
        self.record(5, 10, self.pack("BB", 1, site))

    def result(self, number, value, name=None, *, site=0, flags=0, parameter=0, limits=None, absent=0, unit="V"):
        body = self.pack("IBBBBf", number, 1, site, flags, parameter, value)
        if name is not None:
            body += text(name) + text("")
        if limits:
            body += self.pack("Bbbbff", absent, 3, 3, 3, *limits) + text(unit)
        self.record(15, 10, body)

    def results(self, number, values, name, *, pins=(), limits=(0, 0)):
        body = self.pack("IBBBBHH", number, 1, 0, 0, 0, len(pins), len(values)) + bytes((len(pins) + 1) // 2)
        body += self.pack(f"{len(values)}f", *values) + text(name) + text("")
        if pins:
            body += self.pack(f"Bbbbffff{len(pins)}H", 0, 0, 0, 0, *limits, 0, 0, *pins) + text("A")
        self.record(15, 15, body)

    def finish(self, part, *, site=0, flags=0, hard_bin=1, at=(-32768, -32768)):
        self.record(5, 20, self.pack("BBBHHHhhI", 1, site, flags, 0, hard_bin, 65535, *at, 0) + text(part))

    def closed(self):
        self.record(1, 20, self.pack("I", 0))
        return self.data


def example(order="<"):
    """Two sites tested side by side, then a part with a result for each of two pins."""
    file = Stdf(order)
    file.pin(7, "DB0")
    file.result(1, 0, "VTH", flags=0x10, limits=(2, 3.5))  # only the defaults, before any part
    file.start(0)
    file.start(1)
    file.result(1, 2.5, site=1)
    file.result(1, 2.75, site=0)
    file.result(2, 0.5, "leak", site=0, limits=(0, 1), absent=0x40, unit="A")
    file.result(2, 9, "leak", site=1, flags=0x02)
    file.finish("002", site=1, flags=0x08, hard_bin=5)
    file.finish("001", site=0)
    file.start()
    file.result(1, 9, parameter=0x04)
    file.results(3, [0.25, 0.125], "IIL", pins=(7, 8), limits=(-1, 1))
    file.finish("003")
    return file.closed()
