from django import forms

import bardo_synth


class MoodForm(forms.Form):
    emotion = forms.ChoiceField(choices=[(e, e.title()) for e in bardo_synth.EMOTIONS])
    phase = forms.ChoiceField(choices=[(p, p.title()) for p in bardo_synth.PHASES])
