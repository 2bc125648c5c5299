import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


# Not for the session: Playwright keeps an event loop running, which would be in other tests' way.
@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("FINNOTATE_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on PATH, or in FINNOTATE_TEST_CHROMIUM")
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, service):
    """Opened under a token's prefix, without the final slash. Every test also checks that the page behaves."""
    home, faults = f"{service.url}/k/s3cret", []

    def check_request(request):
        if not request.url.startswith(home) or request.headers.get("referer"):
            faults.append(f"{request.url} {request.headers}")

    def check_message(message):
        # Chromium logs every refusal by the service, which some tests ask for.
        if message.type == "error" and "status of 400" not in message.text:
            faults.append(message.text)

    size, rights = {"width": 1200, "height": 800}, ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport=size, permissions=rights) as context:
        page = context.new_page()
        page.on("request", check_request)
        page.on("console", check_message)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(home)
        expect(page.locator("#health")).to_contain_text("Ready")
        yield page
        assert page.locator("main img").count() == 0, "A user's text became markup."
    assert faults == []
