"""Expands a family's axes into points, and names them."""

visibility("//hiptest/common/...")

MAX_POINTS = 10000

_MAX_ATTRIBUTE_LENGTH = 255  # It must fit an ht_family_attribute.

_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

def _check_word(family, what, word):
    if type(word) != "string" or not word or word.lstrip(_NAME_CHARACTERS):
        fail("%s: %s is %r, and may hold only letters, digits and _" % (family, what, word))

def check_value(family, where, axes, axis, value):
    """Fails unless the matrix has this axis with this value."""
    if axis not in axes:
        fail("%s: `%s` names the unknown axis \"%s\". The axes are: %s" % (family, where, axis, ", ".join(axes)))
    if value not in axes[axis]:
        fail("%s: `%s` names %r, and the axis \"%s\" has only %r" % (family, where, value, axis, axes[axis]))

def expand(family, axes):
    """Returns every combination of the axes' values, each as a dict."""
    count = 1
    for axis, values in axes.items():
        _check_word(family, "an axis", axis)
        if not values:
            fail("%s: the axis \"%s\" has no value" % (family, axis))
        for value in values:
            _check_word(family, "a value of \"%s\"" % axis, str(value))
        count *= len(values)
    if count > MAX_POINTS:
        fail("%s: the matrix has %d points, and the limit is %d" % (family, count, MAX_POINTS))
    points = [{}]
    for axis, values in axes.items():
        points = [point | {axis: value} for point in points for value in values]
    return points

def selector(family, where, axes, patterns):
    """Returns a function that says whether a point matches one of the patterns.

    A pattern is a dict that gives some axes a value, or a list of values.
    """
    choices = [
        {axis: value if type(value) == "list" else [value] for axis, value in pattern.items()}
        for pattern in patterns
    ]
    for choice in choices:
        for axis, values in choice.items():
            for value in values:
                check_value(family, where, axes, axis, value)
    return lambda point: any([all([point[axis] in values for axis, values in choice.items()]) for choice in choices])

def join_pairs(pairs):
    """Returns axes or attributes as the runner takes them: "w=3,h=4"."""
    return ",".join(["%s=%s" % pair for pair in pairs.items()])

def join_attributes(family, **attributes):
    """Returns those that are set as one value, which reaches the runner, the harness and the result."""
    given = {name: str(value) for name, value in attributes.items() if value}
    for name, value in given.items():
        if value.lstrip(_NAME_CHARACTERS + ".+-") or len(value) > _MAX_ATTRIBUTE_LENGTH:
            fail("%s: %s is %r, and may hold only %d letters, digits and _.+-" % (family, name, value, _MAX_ATTRIBUTE_LENGTH))
    return join_pairs(given)

def point_name(family, point):
    """A number needs its axis to mean something, and a word does not: fill_pinned_w3."""
    words = [value if type(value) == "string" else "%s%d" % (axis, value) for axis, value in point.items()]
    return "_".join([family] + (words or ["default"]))
