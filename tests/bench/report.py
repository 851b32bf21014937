"""Prints each measured figure beside its target."""


class Report:
    def __init__(self):
        self.passed = True

    def check(self, name, value, met, target):
        self.passed &= bool(met)
        print(f"{'met ' if met else 'MISS'}  {name}: {value} (target: {target})", flush=True)

    def note(self, name, value):
        print(f"      {name}: {value}", flush=True)
