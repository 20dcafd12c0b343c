"""Headers, odd rows and long tables."""

import pytest

from tests.tables.reading import ROWS, flagged, limits, read, refusal, roles, values, written


def names(table):
    return [column.name for column in table.columns]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a,b\n1,2\n3,4,5\n6,7\n", 3),
        ("a,b\n1,2,3\n4,5,6\n7,8,9\n", 2),
        ("a,b,\n1,2,\n3,4,5\n6,7,\n", 3),
        ('a,b\n"x\ny",p\nx,p,q\n', 4),
        ("a,b\nx,y,z\nx,y,w\n", 2),
        ("serial,a\n1,2.5\n2,2.6\n3,2,7\n", 4),
    ],
)
def test_a_row_longer_than_the_header_is_refused_by_its_line(text, line):
    error = refusal(text)
    assert error.line == line
    assert f"line {line} has" in str(error)


def test_a_short_row_is_padded_and_flagged():
    table = read("a,b,c\n1.5,2,3\n4.5\n5.5,6,\n")
    assert (values(table, "c"), flagged(table, "short_row")) == ([3, None, None], [1])


@pytest.mark.parametrize(
    ("text", "expected", "rows"),
    [
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", ["column 1", "column 2", "column 3"], 2),
        ("1,2,3\n0,1,1\n1,0,1\n", ["1", "2", "3"], 2),
        ("serial,1000,1010\nA1,2.5,3\nA2,2.6,4\n", ["serial", "1000", "1010"], 2),
        ("Lot 27\n100,110,120\n3.5,2.5,1\n3.6,2.4,2\n", ["100", "110", "120"], 2),
        ("Lot,27\nQty,3\nTemp,25\nserial,a\nA1,2.5\nA2,2.6\nA3,2.7\n", ["serial", "a"], 3),
        ("Animals\n\n,flies,swims\nbat,X,\neel,,X\n", ["column 1", "flies", "swims"], 2),
        ("grade,a\nlow,1.5\nhigh,2.5\nmax,3.5\n", ["grade", "a"], 3),
        ("a,b,c\nlow,high,min\nhigh,low,max\nlow,low,total\n", ["a", "b", "c"], 3),
        ("serial,a,b\nA1,ERR,OPEN\nA2,1.5,2.5\nA3,1.6,2.6\nA4,OPEN,OPEN\nA5,1.7,2.7\nA6\n", ["serial", "a", "b"], 6),
        ("a,b,a\n1.5,2,3\n", ["a", "b", "a (2)"], 1),
        ("min,max,mean\n1.5,2.5,2\n", ["min", "max", "mean"], 1),
        ("a,b\n1,1\n,\n2,2\n", ["a", "b"], 2),
    ],
)
def test_the_header_and_the_parts_are_told_apart(text, expected, rows):
    table = read(text)
    assert (names(table), len(table)) == (expected, rows)


def test_options_override_the_layout():
    text = "a,b\n7,5\n1,2\n3,4\n9,9\n"
    table = read(text, header_line=2, first_data_line=4, last_data_line=4)
    assert (names(table), values(table, "7")) == (["7", "5"], [3])
    assert len(read("a,b\nc,d\n", header_line=0)) == 2
    assert names(read("a:b\n1:2\n", delimiter=":")) == ["a", "b"]


def test_a_table_on_its_side_is_refused():
    assert "a column for each part" in str(refusal(written(zip(*ROWS, strict=True))))


def test_a_second_header_in_another_order_is_refused():
    assert refusal("a,b\n1.5,2\n1.6,3\nb,a\n4,1.7\n5,1.8\n").line == 4


def test_one_test_number_with_two_names_is_not_merged():
    table = read("serial,test_number,test_name,value\n1,10,VTH,2.8\n1,10,IDSS,0.5\n1,11,R,1\n1,12,R,2\n")
    assert names(table) == ["serial", "VTH", "IDSS", "11 R", "12 R"]
    assert any("Test number 10 has more than one name" in note for note in table.notes)


def test_a_partial_retest_keeps_the_other_readings():
    table = read("serial,test,value\n1,a,1.5\n1,b,9\n2,a,1.6\n2,b,5\n1,b,4\n").included()
    assert (table.ids().tolist(), values(table, "a"), values(table, "b")) == (["2", "1"], [1.6, 1.5], [5, 4])


def test_a_long_table_without_ids_tells_retests_by_their_coordinates():
    table = read("x,y,test,value\n2,3,a,1.5\n2,3,b,9\n2,4,a,1.6\n2,4,b,5\n2,3,a,1.7\n")
    assert flagged(table, "superseded") == [0]


def test_a_long_table_converts_units_and_keeps_bounds_and_verdicts():
    table = read(
        "wafer,x,y,parameter,value,unit,usl,pf\n"
        "1,2,3,site,2.5,V,3,P\n1,2,3,b,<1.5,nA,,F\n1,2,3,c,PASS,,,P\n"
        "1,2,4,SITE,2600,mV,,P\n1,2,4,b,2.5,nA,,P\n1,2,4,c,FAIL,,,F\n"
    )
    assert values(table, "site") == [2.5, 2.6]
    assert limits(table) == {"site": ("V", None, 3), "b": ("nA", None, None), "c": (None, None, None)}
    assert table.censored["b"].below.tolist() == [True, False]
    assert roles(table)["pf"] == "ignored"


def test_options_say_whether_a_table_is_long():
    text = "thing,what,much\nA,p,1.5\nA,q,2.5\n"
    assert names(read(text, id_column="thing", test_name_column="what", value_column="much")) == ["thing", "p", "q"]
    assert refusal(text, layout="long").field == "layout"
    assert len(read("serial,test,value\n1,a,1.5\n1,b,2.5\n", layout="wide")) == 2
    assert len(read("serial,test,value\n1,a,1.5\n2,b,2.5\n").columns) == 3


@pytest.mark.parametrize("spelling", ["vth", "VTH.", "\N{FULLWIDTH LATIN CAPITAL LETTER V}TH"])
def test_in_a_long_table_a_slip_in_a_name_makes_no_new_test(spelling):
    table = read(f"serial,test,value\n1,VTH,2.5\n1,RON,0.1\n2,{spelling},2.6\n2,RON,0.2\n")
    assert values(table, "VTH") == [2.5, 2.6]
