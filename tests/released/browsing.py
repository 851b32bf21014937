"""A person without JavaScript, at a running portal."""

import html
import re

import requests
from django.http import HttpResponse


class Browser:
    def __init__(self, origin):
        self.origin, self.session = origin, requests.Session()

    def get(self, path, follow=True):
        """Answers as Django's test client does, so that `crawl` can use it."""
        got = self.session.get(self.origin + path, allow_redirects=follow, timeout=60)
        return HttpResponse(got.content, got.headers["Content-Type"], got.status_code)

    def submit(self, page, action, fields, files=None):
        """Send the form on `page` that posts to `action`, with its hidden fields."""
        form = re.search(
            rf'<form[^>]* action="{re.escape(action)}[^>]*>.*?</form>', self.get(page).text, re.S
        )
        assert form, f"{page} has no form for {action}"
        hidden = re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)"', form[0])
        data = {name: html.unescape(value) for name, value in hidden} | fields
        answer = self.session.post(self.origin + action, data, files=files, timeout=60)
        assert answer.status_code == 200, answer.text
        return answer

    def sign_in(self, name, password):
        page = "/accounts/login/"
        assert page not in self.submit(page, page, {"login": name, "password": password}).url
        return self
