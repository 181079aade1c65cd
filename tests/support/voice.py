"""A stand-in for the browser's speech, which notes what is said."""

import json

LOCAL = {"name": "Local", "lang": "en-GB", "localService": True, "default": False}
REMOTE = {"name": "Remote", "lang": "en-US", "localService": False, "default": True}

# `stub.said` has each sentence that was begun. It ends at once or, with `slow`, at `stub.end()`.
STUB = """options => {
    const stub = window.stub = {...options, said: [], voicesUsed: [], current: null};
    stub.end = () => {
        const ended = stub.current;
        stub.current = null;
        ended?.onend?.();
    };
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    Object.defineProperty(window, 'speechSynthesis', {value: {
        getVoices: () => stub.voices,
        cancel: stub.end,
        speak(utterance) {
            if (['click', 'touchend', 'keydown'].includes(window.event?.type)) stub.locked = false;
            if (stub.locked || !utterance.text.trim()) return;
            stub.current = utterance;
            stub.said.push(utterance.text);
            stub.voicesUsed.push(utterance.voice?.name);
            utterance.onstart?.();
            if (!stub.slow) queueMicrotask(stub.end);
        },
    }});
}"""


def listen(page, voices=(REMOTE, LOCAL), slow=False, locked=False):
    """For the pages that load after it. A `locked` one is silent until it speaks within a tap, as on iOS."""
    options = {"voices": voices, "slow": slow, "locked": locked}
    page.add_init_script(f"({STUB})({json.dumps(options)})")


def said(page):
    return page.evaluate("stub.said")


def wait_to_hear(page, words):
    """Until a sentence holds these words."""
    page.wait_for_function("words => stub.said.some(sentence => sentence.includes(words))", arg=words)
