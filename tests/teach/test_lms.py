"""From an LMS's download to its own grade sheet, filled in. All people here are made up."""

from dataclasses import replace
from zipfile import ZipFile

import pytest

from dtcourse.errors import Problem
from dtcourse.notebooks import write_whole
from dtcourse.teach.course.people import Roster, Student
from dtcourse.teach.demo import hand_in
from dtcourse.teach.lms import origins
from dtcourse.teach.lms.downloads import File
from dtcourse.teach.lms.rosters import read_roster
from tests.teach.classroom import FULL, LESSON, OUT_OF

NOTEBOOK = f"{LESSON}.ipynb"
NAMES = [
    ("quillada_4101_880011_trees1.ipynb", "Canvas", "4101", "quillada", "", False),
    ("de_márshbo_LATE_4102_880057_hw_1_2-2.ipynb", "Canvas", "4102", "de_márshbo", "", True),
    ("LATE_anon_p3Zt9_880061_trees1.ipynb", "Canvas", "anon_p3Zt9", "", "", True),
    ("fennelcy_4103_text.html", "Canvas", "4103", "fennelcy", "", False),
    ("Ada Quill_52001_assignsubmission_file/a.ipynb", "Moodle", "52001", "Ada Quill", "", False),
    ("Ada Quill_52001_assignsubmission_file_a.ipynb", "Moodle", "52001", "Ada Quill", "", False),
    ("T_1_aq_attempt_2027-01-15-21-05-44_a_b.ipynb",
        "Blackboard", "aq", "", "2027-01-15T21:05:44", False),
    ("2-7 - Ada Quill-Oak - Jan 15, 2027 905 PM/a.ipynb",
        "Brightspace", "2", "Ada Quill-Oak", "2027-01-15T21:05:00", False),
    ("oak_ada4101_question_555_88001_x.ipynb", "Canvas", "4101", "oak_ada", "", False),
    ("20411-77310 - s101 - Ada Oak- 15 January, 2027 1159 PM - x.ipynb",
        "Brightspace", "20411", "s101 - Ada Oak", "2027-01-15T23:59:00", False),
    ("2-7 - Ada Oak - 15 janv. 2027 2105/a - 2026 1200.ipynb",
        "Brightspace", "2", "Ada Oak", "2027-01-15T21:05:00", False),
    ("ada_1_2/a.ipynb", "folders", "ada_1_2", "", "", False),
]  # fmt: skip


@pytest.mark.parametrize("path, system, key, name, when, late", NAMES)
def test_a_files_name_tells_who_sent_it_and_when(path, system, key, name, when, late):
    [found] = origins([File(tuple(path.split("/")), 0, bytes)], Roster([]), [LESSON])
    sender = found.sender
    assert (sender.system, sender.key, sender.name) == (system, key, name)
    assert (found.when, bool(found.late)) == (when, late)


def test_a_blackboard_receipt_settles_a_username_with_an_underscore():
    head = "Trees_1_a_quill_attempt_2027-01-15-21-05-44"
    receipt = File((f"{head}.txt",), 0, lambda: b"Naam: Ada Quill (a_quill)\n")
    found = origins([receipt, File((f"{head}_x.ipynb",), 0, bytes)], Roster([]), [])
    assert {each.sender.label for each in found} == {"Ada Quill a_quill"}


@pytest.mark.parametrize(
    "text",
    [
        "id,first name,last name\n00731,Zoë,Ash\n",
        "Class list\n\nStudent ID;Name;E-mail\n00731;Zoë Ash;z@example.org\n;;\n",
        'Student,ID,Section\n    Points Possible,,\n"Ash, Zoë",00731,A\n"Student, Test",9,A\n',
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#00731,Ash,Zoë,#\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_roster_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    write_whole(tmp_path / "r.csv", text.encode(encoding))
    assert [(s.id, s.name) for s in read_roster(tmp_path / "r.csv")] == [("00731", "Zoë Ash")]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("colour,size\nred,big\n", "No column"),
        ("id,name\na,Ann Ash\na,Bo Elm\n", "two students"),
        ("id,name\na,Ann Ash\n,Bo Elm\n", "Bo Elm has no id"),
        ("id,name\n../a,Ann Ash\n", "folder's name"),
    ],
)
def test_a_roster_that_cannot_be_used_says_why(tmp_path, text, cause):
    write_whole(tmp_path / "r.csv", text)
    with pytest.raises(Problem, match=cause):
        read_roster(tmp_path / "r.csv")


def test_namesakes_are_never_guessed_between_and_a_settled_match_is_kept(room):
    room.hand_in(room.solved("twin2"), f"Holly Yew_7_assignsubmission_file/{NOTEBOOK}")
    assert {room.grade()[each]["status"] for each in ("twin1", "twin2")} == {"held"}
    assert "could be twin1 or twin2" in room.said
    for student, other in [("twin1", "twin2"), ("twin2", "twin1")]:
        room.run("match", "Holly Yew 7", student)
        rows = room.grade()
        assert (rows[student]["status"], rows[other]["status"]) == ("graded", "missing")
    assert room.grade()["twin2"]["score"] == str(FULL)


def test_the_last_attempt_counts(room):
    for time, attempt in [("905 AM", room.solved().answer("gini", 0)), ("1005 AM", room.solved())]:
        room.hand_in(attempt, f"1-7 - Bjork Birch - Jan 15, 2027 {time}/{NOTEBOOK}")
    assert room.grade()["birch"]["score"] == str(FULL)
    assert "1 superseded" in room.said


def test_a_groups_work_is_graded_and_marked_once_for_all_its_members(room):
    room.hand_in(room.solved("cedar"), f"Team Oak_310_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    room.mark_by_hand("cedar", 3)
    room.run("export", "02")
    rows = room.table(f"exports/{LESSON}.csv")
    assert [rows[each]["score"] for each in ("birch", "cedar")] == [str(OUT_OF)] * 2


def test_anonymous_work_stays_anonymous_and_is_marked_on_the_typed_ids_tables(room):
    room.hand_in(room.solved("cedar"), f"anon_x7Kq2_880060_{NOTEBOOK}")
    assert room.grade()["anon_x7Kq2"]["score"] == str(FULL)


def test_borrowing_a_classmates_id_is_reported_and_earns_nothing_by_hand(room):
    room.hand_in(room.solved("cedar"), f"birch/{NOTEBOOK}")
    assert room.grade()["birch"]["score_one_cut"] == "0"
    assert "birch Björk Birch: Typed the id cedar" in room.said


SHEETS = {
    "canvas": (
        f"ashalder_4101_88_{NOTEBOOK}",
        "\ufeffStudent;ID;SIS User ID;Section;Quiz 2 (70);First split (7301)\r\n"
        "    Points Possible;;;;5,00;38,00\r\n"
        "Ash, Alder;4101;00731;A;4,50;{}\r\nElm, Cedar;4102;cedar;A;1,00;7,25\r\n",
        "utf-8", "37",
    ),
    "moodle": (
        f"Alder Ash_52001_assignsubmission_file_/{NOTEBOOK}",
        '\ufeffID,"Vollständiger Name",Status,Bewertung,Bestwertung,Änderbar,"Zuletzt geändert"\n'
        'Teilnehmer/in52002,"Cedar Elm",Keine,,"19,00",Ja,-\n'
        'Teilnehmer/in52001,"Alder Ash",Abgegeben,{},"19,00",Ja,-\n',
        "utf-8", '"18,5"',
    ),
    "blackboard": (
        f"Trees_alder_attempt_2027-01-15-21-05-44_{NOTEBOOK}",
        '\ufeff"Last Name"\t"Username"\t"Total [Total Pts: up to 9 Score] |1"\t'
        '"Trees 2 [Total Pts: 19 Score] |660123"\n"Ash"\t"alder"\t"3"\t"{}"\n',
        "utf-16-le", "18.5",
    ),
    "brightspace": (
        f"20411-77310 - Alder Ash - Jan 15, 2027 1005 PM/{NOTEBOOK}",
        "OrgDefinedId,Homework Points Grade <Numeric MaxPoints:19>,End-of-Line Indicator\r\n"
        "#00731,{},#\r\n#99,,#\r\n",
        "utf-8", "18.5",
    ),
}  # fmt: skip


@pytest.mark.parametrize("system", SHEETS)
def test_only_the_grade_changes_in_the_sheet_and_only_once_it_is_marked(room, system):
    name, sheet, encoding, grade = SHEETS[system]
    room.hand_in(room.solved("alder"), name)
    room.grade()
    write_whole(given := room.inbox.parent / "sheet.csv", sheet.format("").encode(encoding))
    filled = room.course.root / "exports" / "to-upload" / "sheet.csv"
    assert "still to be marked, so given no grade: 00731" in room.run(
        "export", "02", "--sheet", given
    )
    assert filled.read_bytes() == given.read_bytes()
    room.mark_by_hand("00731", 2.5)
    room.run("export", "02", "--sheet", given)
    assert filled.read_bytes() == sheet.format(grade).encode(encoding)


def test_a_column_is_never_guessed(room):
    room.row_for(room.solved())
    write_whole(sheet := room.inbox.parent / "s.csv", "Student,ID,A (1),B (2)\nBirch,birch,3,EX\n")
    assert "--column" in room.run("export", "02", "--sheet", sheet, fails=True)
    said = room.run("export", "02", "--sheet", sheet, "--column", "B", "--unmarked-as-zero")
    assert "Excused or not assigned, and left so: birch" in said


def test_feedback_goes_back_in_moodles_shape(room):
    room.hand_in(room.solved(), f"Björk Birch_52_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    room.run("export", "02")
    names = ZipFile(room.course.root / "exports" / f"{LESSON}-feedback.zip").namelist()
    assert names == ["Björk Birch_52_assignsubmission_file_/feedback.html"]


def test_the_late_policy_and_extensions_apply_at_export_and_for_the_term(room):
    stamps = {"birch": "2027-01-16 04:59:30 UTC", "cedar": "2027-01-16 00:01:00 -0500"}
    for student, stamp in (stamps | {"twin1": "2027-01-18 12:00:00 America/New_York"}).items():
        room.hand_in(room.solved(student))
        room.hand_in(stamp.encode(), f"{student}/timestamp.txt")
    room.grade()
    assert "2027-01-16 04:59 UTC" in room.run("due", "02", "2027-01-15 23:59 -0500")
    room.run("due", "02", "2027-01-17 America/New_York", "--student", "twin1")
    room.run("late", "--percent-a-day", "10")
    room.run("export", "02", "--unmarked-as-zero")
    rows = room.table(f"exports/{LESSON}.csv")
    shown = [[rows[s][c] for c in ("raw_score", "penalty", "score")] for s in [*stamps, "twin1"]]
    assert shown == [["16", "0", "16"], ["16", "1.9", "14.1"], ["16", "1.9", "14.1"]]
    room.run("export", "--unmarked-as-zero")
    term = room.table("exports/term.csv")
    assert (term["cedar"]["total"], term["twin2"]["total"]) == ("14.1", "")


@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "brightspace"])
def test_the_demos_class_goes_from_download_to_sheet(room, system):
    roster = "id,name,username\n1,Alder Ash,aa\n2,Hazel Elm,he\n3,Rowan Oak,ro\n"
    write_whole(room.inbox / "roster.csv", roster)
    room.run("init", ".", "--roster", room.inbox / "roster.csv")
    download, sheet = hand_in(type(room.course)(room.course.root), LESSON, system)
    assert {row["status"] for row in room.grade(download).values()} == {"graded"}
    assert "Filled in 3 grades" in room.run("export", "02", "--sheet", sheet, "--unmarked-as-zero")


WORKSHEETS = {
    "English": (
        "Identifier,Full name,Email address,Status,Grade,Maximum grade,Can change,Modified,Graded",
        "Participant ",
        "Submitted for grading - Extension granted until: {}",
        "{}, {} January 2027, 9:05 PM",
    ),
    "German": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Abgabe,Zuletzt",
        "Teilnehmer/in",
        "Zur Bewertung abgegeben - Verlängertes Abgabeende bis: {} - Bewertet",
        "{1}. Januar 2027, 21:05",
    ),
    "Japanese": (
        "ID,フルネーム,メールアドレス,ステータス,評点,最大評点,変更可,提出,評定",
        "参加者",
        "評定のため提出済み - 次の日時まで延長が許可されました: {}",
        "2027年 01月 {1}日 21:05",
    ),
    "Chinese": (
        "识别码,全名,电子邮件地址,状态,成绩,最高成绩,成绩可以更改,最后修改（作业）,最后修改（成绩）",
        "参与者",
        "已提交 - 准予延期至：{}",
        "2027年01月{1}日 21:05",
    ),
}


@pytest.mark.parametrize("language", WORKSHEETS)
def test_moodles_worksheet_gives_times_and_extensions_in_any_language(room, language):
    header, word, extended, date = WORKSHEETS[language]
    room.hand_in(room.solved("birch"), f"Björk Birch_52_assignsubmission_file/{NOTEBOOK}")
    room.hand_in(room.solved("cedar"), f"Cedar Elm_53_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    room.run("due", "02", "2027-01-15")
    room.run("late", "--percent-a-day", "10")
    sent, status = date.format("Wednesday", 20), extended.format(date.format("Friday", 22))
    rows = [f'{word}52,Björk Birch,b@example.org,"{status}",,19.00,Yes,"{sent}",-']
    rows += [f'{word}53,Cedar Elm,c@example.org,Submitted,,19.00,Yes,"{sent}",-']
    write_whole(sheet := room.inbox.parent / "s.csv", "\n".join([header, *rows]))
    room.export("--sheet", sheet, "--unmarked-as-zero")
    filled = room.table("exports/to-upload/s.csv", header.split(",")[0])
    assert [row[header.split(",")[4]] for row in filled.values()] == ["16", "6.5"]


def moodle_sheet(room, *rows):
    """Each row is a participant's number, name, email and time."""
    header = "Identifier,Full name,Email address,Status,Grade,Maximum grade,Can,Modified,Graded"
    lines = [
        f'Participant {n},{name},{email},Sent,,19.00,Yes,"{when}",-'
        for n, name, email, when in rows
    ]
    write_whole(path := room.inbox.parent / "s.csv", "\n".join([header, *lines]))
    return path


def test_a_worksheet_that_is_newer_than_the_download_does_not_make_work_late(room):
    room.hand_in(room.solved(), f"Björk Birch_52_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    room.run("due", "02", "2027-01-15")
    room.run("late", "--percent-a-day", "10")
    for day in (14, 18):
        sheet = moodle_sheet(room, (52, "Björk Birch", "", f"{day} January 2027, 9:05 PM"))
        assert room.export("--sheet", sheet)["birch"]["penalty"] == "0"
    assert "download it again: birch" in room.said
    other = moodle_sheet(room, (99, "Björk Birch", "", "-"))
    assert "another lesson's" in room.run("export", "02", "--sheet", other, fails=True)


def test_a_worksheet_settles_namesakes_and_is_never_filled_against_a_match(room):
    twin = replace(room.course.roster.students["twin2"], other_ids=["yew@example.org"])
    room.course.save_roster(room.course.roster.with_student(twin))
    room.hand_in(room.solved("twin2"), f"Holly Yew_7_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    sheet = moodle_sheet(room, (7, "Holly Yew", "yew@example.org", "-"))
    assert room.export("--sheet", sheet)["twin2"]["raw_score"] == str(FULL)
    room.run("match", "Holly Yew 7", "twin1")
    assert "it is twin2's" in room.run("export", "02", "--sheet", sheet, fails=True)


@pytest.mark.parametrize(
    "hidden, named, key",
    [
        ("anon_x7Kq2_880060_{}", "birchbjork_4102_880060_{}", "anon_x7Kq2"),
        (
            "Participant_52_assignsubmission_file/{}",
            "Björk Birch_52_assignsubmission_file/{}",
            "Participant_52",
        ),
    ],
)
def test_anonymous_work_and_its_hand_mark_go_to_the_student_once_named(room, hidden, named, key):
    room.hand_in(room.solved(), hidden.format(NOTEBOOK))
    room.grade()
    room.mark_by_hand(key, 3)
    room.hand_in(room.solved(), f"../later/{named.format(NOTEBOOK)}")
    room.grade(room.inbox.parent / "later")
    graded = {id: row["score"] for id, row in room.export().items() if row["status"] != "missing"}
    assert graded == {"birch": str(OUT_OF)}


def test_new_groups_leave_the_work_that_is_handed_in_with_those_who_did_it(room):
    room.hand_in(room.solved("cedar"), f"Team Oak_310_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    for rows in ["id\nbirch\ncedar\ntwin1", "id,group\nbirch,Team Oak\ncedar,Elms\ntwin1,Team Oak"]:
        write_whole(roster := room.inbox.parent / "r.csv", rows)
        room.run("init", ".", "--roster", roster)
        assert [row["raw_score"] for row in room.export().values()] == [str(FULL), str(FULL), ""]


def test_a_roster_of_six_columns_is_not_taken_for_moodles_worksheet(tmp_path):
    rows = [f"student0{i},Ann,Ash{i},a{i}@example.org,2,A" for i in (1, 2)]
    write_whole(tmp_path / "r.csv", "\n".join(["id,first,last,email,year,section", *rows]))
    assert [each.id for each in read_roster(tmp_path / "r.csv")] == ["student01", "student02"]


@pytest.mark.parametrize(
    "paths",
    [
        ["teamoak_4102_88_{}"],
        ["team1_4102_88_{}"],
        [
            "Pines-Björk Birch_52_assignsubmission_file_/{}",
            "Pines-Cedar Elm_53_assignsubmission_file_/{}",
        ],
    ],
)
def test_a_groups_work_goes_to_all_its_members_and_is_marked_once(room, paths):
    birch = replace(room.course.roster.students["birch"], other_ids=["4102"])
    room.course.save_roster(room.course.roster.with_student(birch))
    for path in paths:
        room.hand_in(room.solved("cedar"), path.format(NOTEBOOK))
    room.grade()
    room.mark_by_hand("birch", 3)
    assert [room.export()[each]["score"] for each in ("birch", "cedar")] == [str(OUT_OF)] * 2


def test_what_may_be_a_canvas_group_that_the_roster_lacks_is_a_question(room):
    room.hand_in(room.solved("00731"), f"team1_731_88_{NOTEBOOK}")
    assert {row["status"] for row in room.grade().values()} == {"held"}
    room.run("match", "team1", "00731", "twin1")
    assert [room.export()[each]["raw_score"] for each in ("00731", "twin1")] == [str(FULL)] * 2
    room.run("release", "03")
    room.hand_in(room.solved("00731", "03_pima_by_hand"), "../next/team1_731_99_a.ipynb")
    assert room.grade(room.inbox.parent / "next", "03_pima_by_hand")["twin1"]["status"] == "held"
    room.run("match", "team1", "00731", "twin2")
    assert [room.export()[each]["raw_score"] for each in ("twin1", "twin2")] == [str(FULL), ""]


def test_a_moodle_group_of_one_finds_its_members_row(room):
    room.course.save_roster(
        room.course.roster.with_student(Student("solo", "So", "Lo", "", "Pines"))
    )
    room.hand_in(room.solved("solo"), f"Pines_52_assignsubmission_file/{NOTEBOOK}")
    room.grade()
    rows = [
        f"Participant {n},{name},Submitted,,19.00,Yes,-,-"
        for n, name in [(52, "Cedar Elm"), (9, "So Lo")]
    ]
    write_whole(
        sheet := room.inbox.parent / "s.csv", "\n".join(["Identifier,Name,S,Grade,M,C,L,G", *rows])
    )
    room.export("--sheet", sheet, "--unmarked-as-zero")
    assert [row["Grade"] for row in room.table("exports/to-upload/s.csv", "Name").values()] == [
        "",
        "16",
    ]


def test_canvas_points_are_found_in_reordered_columns_and_an_excusal_is_written(room):
    room.row_for(room.solved())
    room.run("student", "cedar", "--lesson", "02", "--excuse")
    rows = "ID,Student,First split (7)\n,    Points Possible,38\nbirch,Birch,{}\ncedar,Elm,{}\n"
    write_whole(sheet := room.inbox.parent / "s.csv", rows.format("", ""))
    room.export("--sheet", sheet, "--unmarked-as-zero")
    assert (room.course.root / "exports/to-upload/s.csv").read_text("utf-8") == rows.format(
        32, "EX"
    )


def test_canvas_lateness_waits_for_a_real_time(room):
    room.hand_in(room.solved(), f"birchbjork_LATE_4102_88_{NOTEBOOK}")
    room.grade()
    assert room.export("--unmarked-as-zero")["birch"]["score"] == str(FULL)
    room.run("due", "02", "2027-01-15")
    room.run("late", "--percent-a-day", "10")
    assert room.export("--unmarked-as-zero")["birch"]["score"] == ""
    for time, fails in [("03/02/2027 10:00", True), ("18/01/2027 10:00", False)]:
        write_whole(times := room.inbox.parent / "t.csv", f"id;Submitted at\nbirch;{time}\n")
        room.run("grade", "02", "--times", times, fails=fails)
    assert room.export()["birch"]["penalty"] == "5.7"
    room.run("student", "birch", "--lesson", "02", "--days-late", "2")
    assert room.export()["birch"]["penalty"] == "3.8"
    room.run("due", "02", "2027-01-16", "--student", "birch")
    assert room.export()["birch"]["penalty"] == "1.9"
    room.run("due", "02", "2027-01-20")
    assert room.export()["birch"]["penalty"] == "0"


@pytest.mark.parametrize(
    "path, student",
    [
        ("20411-77310 - 731 - Alder Ash- 15 January, 2027 1159 PM - x.ipynb", "00731"),
        ("20411-77310 - s101 - Ada Oak- 15 January, 2027 1159 PM - x.ipynb", None),
        ("stranger/x.ipynb", None),
    ],
)
def test_with_a_roster_an_unknown_sender_is_a_question_and_not_a_student(room, path, student):
    room.hand_in(room.solved("00731"), path)
    rows = room.grade()
    assert [id for id, row in rows.items() if row["status"] == "graded"] == [student] * bool(
        student
    )
    assert len(rows) == 5 and ("is not on the roster" in room.said) != bool(student)
