import re

from tests.support.typed import usual_content
from tools.state_diagrams import PAGE, page


def test_the_page_is_what_the_machine_draws():
    assert PAGE.read_text("utf-8") == page(usual_content().chart), "run tools/state_diagrams.py"


def test_every_state_is_drawn_once_in_its_own_group():
    drawn = re.findall(r'^ +(\w+)[(\[{]+"[^"]+"[)\]}]+$', page(usual_content().chart), re.MULTILINE)
    assert sorted(drawn) == sorted(
        re.sub(r"\W", "_", path) for path in usual_content().chart.vertices
    )
