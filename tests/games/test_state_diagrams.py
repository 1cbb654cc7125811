import re

from tools.state_diagrams import PAGE, page


def test_the_page_is_what_the_machine_draws(room):
    assert PAGE.read_text("utf-8") == page(room.content.chart), "run tools/state_diagrams.py"


def test_every_state_is_drawn_once_in_its_own_group(room):
    drawn = re.findall(r'^ +(\w+)[(\[{]+"[^"]+"[)\]}]+$', page(room.content.chart), re.MULTILINE)
    assert sorted(drawn) == sorted(re.sub(r"\W", "_", path) for path in room.content.chart.nodes)
