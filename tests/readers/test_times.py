import pytest

from readlist.readers import times


@pytest.mark.parametrize(
    ("cells", "start", "end"),
    [
        (["", "Jul 7, 10:00 AM - 10:15 AM", ""], "07-07T10:00", "07-07T10:15"),
        (["", "Tue 7 July 11:30 – 1 p.m.", ""], "07-07T11:30", "07-07T13:00"),
        (["", "July 7th at 1:30pm-2:15", ""], "07-07T13:30", "07-07T14:15"),
        (["", "Jul 7, 12:00 PM to 12:15 PM", ""], "07-07T12:00", "07-07T12:15"),
        (["", "Jul 7, 11 PM - 12:30 AM", ""], "07-07T23:00", "07-08T00:30"),
        (["", "Jul 7, 23:00 - Jul 8, 07:00", ""], "07-07T23:00", "07-08T07:00"),
        (["", "2026-07-07 10:00-10:15", ""], "07-07T10:00", "07-07T10:15"),
        (["7/13/2026", "9:00", "9h30"], "07-13T09:00", "07-13T09:30"),
        (["", "Jul 7, 2-4pm", ""], "07-07T14:00", "07-07T16:00"),
        (["07.07.2026", "14.30", "16.00"], "07-07T14:30", "07-07T16:00"),
        (["", "Tuesday, July 7: 10:00 -11:00", ""], "07-07T10:00", "07-07T11:00"),
        (["13/7", "14:00", ""], "07-13T14:00", None),
        (["8.7.2026", "14:00:00", ""], "07-08T14:00", None),
        (["2026-07-07 00:00:00", "10:00:00", "10:15:00"], "07-07T10:00", "07-07T10:15"),
        (["", "2026-07-06T22:00:00-07:00", ""], "07-07T05:00+00:00", None),
        (["", "Jul 7, 10 a.m. KST — 11 a.m. KST", ""], "07-07T01:00+00:00", "07-07T02:00+00:00"),
        (["Jul 7", "10:00 (UTC-3)", ""], "07-07T13:00+00:00", None),
    ],
)
def test_times_as_people_write_them(cells, start, end):
    found = [time and time.isoformat(timespec="minutes") for time in times.read(*cells, 2026)]
    assert found == [f"2026-{start}", end and f"2026-{end}"]


@pytest.mark.parametrize(
    ("text", "year", "cause"),
    [
        ("Jul 7, 10:00", None, "year"),
        ("10:00 AM", 2026, "no day"),
        ("Jul 7, after lunch", 2026, "no hour"),
        ("7/8 10:00", 2026, "either way"),
        ("Jul 7, 1:30 - 1:45", 2026, "noon"),
        ("Jul 7, 12:30 - 01:30", 2026, "does not follow"),
        ("Jul 7, 10:00 KST - 11:00 PDT", 2026, "two zones"),
        ("Mon Jul 7, 10:00", 2026, "day of the week"),
        ("Jul 7, 10:00 CST", 2026, "zone"),
        ("Feb 30, 10:00", 2026, "no such"),
        ("Jul 7, 25:00", 2026, "no such"),
        ("Jul 7, 14:00 - 13:00", 2026, "does not follow"),
    ],
)
def test_a_time_is_never_guessed(text, year, cause):
    with pytest.raises(times.TimeError, match=cause):
        times.read("", text, "", year)
