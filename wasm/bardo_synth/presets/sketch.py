"""A terse way to write a rack down, and the parts that several presets share."""

from bardo_synth.rack import FORMAT_VERSION, running_order
from bardo_synth.score.state import Json

# One cable, or several: "module/port", or ("module/port", attenuation).
Source = str | tuple[str, float]
Setting = float | Source | list[float | Source]


class Sketch:
    def __init__(self, name: str, description: str, tags: str, level: float) -> None:
        self.heading = {"name": name, "description": description, "tags": tags.split()}
        self.level = level
        self.modules: list[Json] = []
        self.cables: list[Json] = []

    def add(self, name: str, kind: str, **settings: Setting) -> None:
        """A number sets a knob and a source patches a cable. A list does several of each."""
        params: dict[str, float] = {}
        self.modules.append({"id": name, "type": kind, "params": params})
        for key, setting in settings.items():
            port = key.rstrip("_")
            for part in setting if isinstance(setting, list) else [setting]:
                if isinstance(part, int | float):
                    params[port] = part
                else:
                    self.patch(part, f"{name}/{port}")

    def patch(self, source: Source, to: str) -> None:
        start, attenuation = (source, 1) if isinstance(source, str) else source
        self.cables.append({"from": start, "to": to, "attenuation": attenuation})

    def quantizer(self, name: str, source: Setting, scale: Setting, **settings: Setting) -> None:
        """One that follows the Golem's key, accuracy and decline."""
        usual: dict[str, Setting] = {"root": "cv/key", "resolve": "cv/resolve"}
        self.add(
            name, "Quantizer", in_=source, scale=scale, erosion="cv/erosion", **usual | settings
        )

    def tune(
        self,
        clock: Source,
        chance: Setting,
        *,
        change: float,
        scale: Setting,
        lowest: float,
        root: Setting = "cv/key",
    ) -> None:
        """The Golem's register, as `tune_note/out`, in the 17-step phrases of `phrase/out`."""
        self.add("phrase", "ProbabilityGate", in_=clock, probability=chance, length=17)
        self.add("tune", "TuringMachine", clock="phrase/out", change=[change, "cv/variation"])
        self.quantizer("tune_note", [lowest, "tune/cv_out"], scale, root=root)

    def chord(self, scale: Setting, **settings: Setting) -> None:
        usual: dict[str, Setting] = {
            "root": "cv/key",
            "tension": "cv/tension",
            "detune": "cv/detune",
            "erosion": "cv/erosion",
            "glide": ("cv/dream_mode", 0.3),
        }
        self.add("chord", "PolyDrone", emotion_index=scale, **usual | settings)

    def voice(self, name: str, timbre: float, **settings: Setting) -> None:
        """An oscillator whose tone follows the Golem's."""
        usual: dict[str, Setting] = {"timbre": [timbre, "cv/brightness"], "warmth": "cv/warmth"}
        self.add(name, "PlaitsOscillator", **usual | settings)

    def drone(self, number: int, timbre: float, **settings: Setting) -> None:
        usual: dict[str, Setting] = {
            "pitch": f"chord/out_{number}",
            "level": f"cv/drone_{number}",
            "attack": 2.5,
            "harmonics": (55 - 9 * number) / 100,
            "morph": [0.3, "cv/colour"],
        }
        self.voice(f"drone_{number}", timbre, **usual | settings)

    def swell(self) -> None:
        """A filter that breathes every 15 to 45 s, more widely as the Golem is aroused."""
        self.add("swell", "LFO", frequency=[0.00001, "cv/swell_hz"], depth="cv/swell_depth")

    def sparks(self, scale: Setting, root: Setting = "cv/key") -> None:
        """High, brief glints: some predictions, and every trade and insight."""
        self.add(
            "luck",
            "ProbabilityGate",
            in_="gate/prediction_gate",
            probability=[0, "cv/spark_chance"],
        )
        cues: list[float | Source] = [
            "luck/out",
            "gate/trade_event",
            "gate/insight_bell",
            "gate/warning_tone",
        ]
        self.add("glint", "TuringMachine", clock=cues, change=0.4, length=7, scale=19)
        self.quantizer("glint_note", "glint/cv_out", scale, root=root, octave=1)
        self.add(
            "spark",
            "PlaitsOscillator",
            engine=10,
            trigger=cues,
            pitch="glint_note/out",
            decay=0.25,
            harmonics=0.1,
            timbre=0.3,
            attack=0.003,
        )

    def room(self, **settings: Setting) -> None:
        """The reverb that ends the rack. It grows as the Golem's knowledge fails."""
        self.add("room", "DattorroReverb", **settings)
        self.patch("cv/tail", "room/time")
        self.patch("cv/wash", "room/mix")
        self.patch("room/out_l", "out/left")
        self.patch("room/out_r", "out/right")

    def rack(self) -> Json:
        self._lay_out()
        parts = {"modules": self.modules, "cables": self.cables, "master_level": self.level}
        return {**self.heading, "version": FORMAT_VERSION, **parts}

    def _lay_out(self) -> None:
        """Each module stands one column to the right of the last that feeds it."""
        columns: dict[str, int] = {}
        for name in running_order(self.modules, self.cables):
            feeders = [
                c["from"].split("/")[0] for c in self.cables if c["to"].split("/")[0] == name
            ]
            columns[name] = 1 + max((columns.get(feeder, -1) for feeder in feeders), default=-1)
        placed: list[int] = []
        for module in self.modules:
            column = columns[module["id"]]
            module["position"] = [column, placed.count(column)]
            placed.append(column)
