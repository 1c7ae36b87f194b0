"""Whether a page fits its screen."""

_MISFITS = """() => {
  const outside = (each, box) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left < box.left - 2 || right > box.right + 2 || top < box.top - 2 || bottom > box.bottom + 2;
  };
  const page = { left: 0, top: -scrollY, right: innerWidth, bottom: innerWidth < innerHeight ? Infinity : innerHeight };
  const stage = document.querySelector("#stage").getBoundingClientRect();
  return [...document.querySelectorAll("body *")]
    .filter((each) => each.offsetParent && !each.closest(".unseen, #call, dialog"))
    .filter((each) => outside(each, each.closest("#stage") ? stage : page) || each.matches("button") && each.offsetHeight < 44)
    .map((each) => each.outerHTML.slice(0, 80));
}"""  # noqa: E501


def misfits(page):
    """Whatever spills off the stage or the screen, and buttons too small for a finger. A phone may scroll down."""
    return page.evaluate(_MISFITS)


def covered(page, selector):
    """Those that cannot be seen whole without scrolling."""
    return page.locator(selector).evaluate_all(
        """(all) => all.filter((each) => {
          const { left, right, top, bottom } = each.getBoundingClientRect();
          return [top + 3, bottom - 3].some((y) => !each.contains(document.elementFromPoint((left + right) / 2, y)));
        }).map((each) => each.textContent)"""
    )


def unreadable(page, selector):
    """Those that are cut short, or in type too small for what they are."""
    return page.locator(selector).evaluate_all(
        """(all) => all.filter((each) => each.offsetParent && (
          each.scrollWidth > each.clientWidth + 1
          || parseFloat(getComputedStyle(each).fontSize) < (each.matches("button") ? 13 : 9)
        )).map((each) => `${each.textContent} ${getComputedStyle(each).fontSize}`)"""
    )
