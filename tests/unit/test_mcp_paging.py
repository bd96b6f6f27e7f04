import json
import re

from wayline.tui.mcp.calls import page_of, result
from wayline.tui.mcp.paging import read_more


def data_of(page):
    assert len(page) < 25_000
    return page.partition("\n<wayline-data>\n")[2].rpartition("\n</wayline-data>")[0]


async def test_a_long_result_comes_whole_in_fenced_pages():
    pages = result({}, "x" * 60_000)
    while way_on := re.search(r"read_more\(result=(\d+), page=(\d+)\)", pages[-1]):
        pages += await read_more(*map(int, way_on.groups()))
    assert "".join(map(data_of, pages)) == "{}\n\n" + "x" * 60_000


def test_a_list_gives_the_rows_that_fit_and_where_the_next_start():
    rows = [f"{number:01000}" for number in range(50)]
    seen, start = [], 0
    while start is not None:
        page = json.loads(data_of(page_of(rows, 500, start)[0]))
        seen += page["rows"]
        start = page["next"]
    assert seen == rows
