"""Steps that the tests of several features share."""

import html

from django.urls import reverse

from apps.golems.models import Golem


def text_of(client, route, *arguments, **query):
    response = client.get(reverse(route, args=arguments), query)
    assert response.status_code == 200
    return html.unescape(response.text)


def change(golem, **fields):
    Golem.objects.filter(pk=golem.pk).update(**fields)


def act(people, name, /, *arguments, **data):
    return people.owner.post(reverse(name, args=[people.golem.pk, *arguments]), data, follow=True)
