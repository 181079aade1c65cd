from django.utils.html import format_html


def parts(scene):
    return {"pile": format_html('<p id="pile">{} bananas</p>', scene.view.left)}


def describe(event, names):
    return f"{names[event['seat']]} takes {event['count']}."


speak = describe
