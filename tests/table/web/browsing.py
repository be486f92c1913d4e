"""A person at the page, who knows only what it shows."""

from playwright.sync_api import expect
from visiting import PATIENCE

CORNER = {"x": 9, "y": 12}  # of a card, which its neighbours leave uncovered
_STOP = """() => Object.entries({deal: ".slip[data-waits]", move: "main[data-asked]", end: ".result"})
    .find(([, selector]) => document.querySelector(selector))?.[0]"""


class Browser:
    def __init__(self, context, server, phone):
        self.phone = phone
        self.complaints = []
        own = (f"{server.url}/", f"{server.url.replace('http', 'ws', 1)}/")

        def note_if_foreign(call):
            if not call.url.startswith(own):
                self.complaints.append(f"A call to {call.url}")

        context.set_default_timeout(1000 * PATIENCE)
        context.on("request", note_if_foreign)
        context.on("weberror", lambda failure: self.complaints.append(str(failure.error)))
        context.on("console", lambda line: line.type == "error" and self.complaints.append(line.text))
        self.page = context.new_page()
        self.page.on("websocket", note_if_foreign)

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact)

    def tap(self, target, **where):
        (target.tap if self.phone else target.click)(**where)

    def tap_card(self, name):
        self.tap(self.button(name), position=CORNER)

    def press(self, name):
        self.tap(self.button(name))

    def wait_for_move(self, number):
        expect(self.page.locator(".room main")).to_have_attribute("data-moves", str(number))

    def wait_for_move_or_a_pause(self, number):
        """True for a pause."""
        self.page.locator(f'main[data-moves="{number}"], .slip[data-waits]').first.wait_for()
        return bool(self.page.locator(".slip[data-waits]").count())

    def wait_for_the_turn(self):
        """False if the game ends first. It goes on from the end of each deal."""
        while self.wait_for_a_stop() == "deal":
            self.go_on()
        return not self.page.locator(".result").count()

    def wait_for_a_stop(self):
        found = self.page.wait_for_function(_STOP)
        return found.json_value()

    def go_on(self):
        read = self.page.locator(".slip li").first.element_handle()
        self.press("Go on")
        read.wait_for_element_state("hidden")

    def make_any_move(self):
        """Taps a card or a place if there is one, and then whatever completes the move."""
        number = self.page.locator(".room main").get_attribute("data-moves")
        still_asked = self.page.locator(f'main[data-asked][data-moves="{number}"]')
        cards = still_asked.locator('.offered:not(.unfit, [aria-pressed="true"])')
        buttons = still_asked.locator(".actions button.move")
        for taps in range(20):
            if not still_asked.count():
                return self.page.locator(f'main:not([data-moves="{number}"]), .slip[data-waits]').first.wait_for()
            target = (cards if cards.count() and not (taps and buttons.count()) else buttons).first
            tapped = target.element_handle()
            self.tap(target, position=CORNER)
            tapped.wait_for_element_state("hidden")  # every tap that counts redraws the table
        raise AssertionError("Twenty taps made no move.")

    def unnamed(self):
        """The controls and pictures for which a screen reader would have nothing to say."""
        nodes = self.page.context.new_cdp_session(self.page).send("Accessibility.getFullAXTree")["nodes"]
        roles = {"button", "checkbox", "combobox", "dialog", "image", "link", "slider", "spinbutton", "textbox"}
        heard = [node for node in nodes if not node["ignored"] and node["role"]["value"] in roles]
        assert heard
        return [node["role"]["value"] for node in heard if not node["name"]["value"].strip()]

    def is_too_wide(self):
        return self.page.evaluate(
            "[...document.querySelectorAll('html, main')].some(e => e.scrollWidth > e.clientWidth)"
        )
