from decimal import Decimal
from typing import Any

from django import forms

from apps.engagement.models import PriceAlert, Topic
from apps.portal.layout.fields import DollarsField

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
_LONGEST_PASTE = 4000
# A phone must not capitalise or correct these, and a browser should not remember them.
_VERBATIM = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


def _pasted(widget: type[forms.Widget] = forms.TextInput, **options: Any) -> forms.CharField:
    rows = {"rows": 4} if widget is forms.Textarea else {}
    return forms.CharField(max_length=_LONGEST_PASTE, widget=widget(_VERBATIM | rows), **options)


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        choices=Topic.choices,
        initial=Topic.values,
        widget=forms.CheckboxSelectMultiple,
        label="Tell me when",
        error_messages={"required": "Choose at least one."},
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["topics"] = self.fields.pop("topics")  # after a subclass's own


class PushForm(TopicsForm):
    subscription = _pasted(
        forms.HiddenInput, error_messages={"required": "This browser gave no subscription."}
    )


class TelegramForm(TopicsForm):
    token = _pasted(forms.Textarea, label="BotFather's message, or just the token")
    chat = _pasted(
        required=False,
        label="Chat, if you know it",
        help_text="Usually left empty. A chat's number, or a channel's @name, needs no code.",
    )


class DiscordForm(TopicsForm):
    address = _pasted(label="Webhook URL")


class NtfyForm(TopicsForm):
    topic = _pasted(
        help_text="We made this one up for you. Or paste your own topic, or its whole address.",
    )
    access_token = _pasted(required=False, help_text="Only if your server asks for one.")


class EmailForm(TopicsForm):
    address = forms.EmailField(max_length=254, widget=forms.EmailInput({"autocomplete": "email"}))


class WebhookForm(TopicsForm):
    address = _pasted(label="Your server's address")
    signing_secret = _pasted(
        help_text="Copy it to your server now. It is not shown again.",
    )


class AlertForm(forms.Form):
    direction = forms.ChoiceField(
        choices=[("", "passes"), *((each, f"is {each}") for each in PriceAlert.Direction.values)],
        required=False,
        label="Tell me when ETH",
    )
    price = DollarsField(label="Price in dollars", min_value=Decimal("0.01"))


class HoursForm(forms.Form):
    quiet_from = forms.TypedChoiceField(
        choices=[("", "Never quiet"), *_HOURS], coerce=int, empty_value=None, required=False
    )
    quiet_until = forms.TypedChoiceField(choices=_HOURS, coerce=int, label="Until")
    digest_hour = forms.TypedChoiceField(choices=_HOURS[4:13], coerce=int, label="My morning is at")

    def clean(self) -> None:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if start is not None and start == end:
            raise forms.ValidationError("Quiet hours must end at another hour than they begin.")
        self.cleaned_data["quiet"] = None if start is None else (start, end)
