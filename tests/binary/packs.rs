//! Trivia packs, as people and quiz sites save them.

use antenne::config::Pack;

/// Each question, its accepted answers, and its options if it has any.
fn listed(pack: &Pack) -> Vec<String> {
    let line = |one: &antenne::domain::Question| {
        format!("{} {} [{}]", one.question, one.answers.join("/"), one.options.join("/")).replace(" []", "")
    };
    pack.questions.iter().map(line).chain(pack.skipped.clone()).collect()
}

#[track_caller]
fn check(sheets: &[&str], right: &[&str]) {
    for sheet in sheets {
        assert_eq!(
            Pack::from_csv(sheet).map(|pack| listed(&pack)),
            Ok(right.iter().map(|line| line.to_string()).collect()),
            "{sheet}"
        );
    }
}

#[test]
fn a_sheet_is_read_however_it_was_saved() {
    let right = ["Pi, roughly? 3,14", "Capital? Oslo/Christiania"];
    check(
        &[
            "\"Pi, roughly?\",\"3,14\"\nCapital?,Oslo|Christiania",
            "Mon quiz;;\n\nQuestion;Réponse;Aussi\nPi, roughly?;3,14;\n;;\nCapital?;Oslo;Christiania\n",
            "sep=;\nPi, roughly?;3,14\nCapital?;Oslo;Christiania",
            "1;Pi, roughly?;3,14\n2;Capital?;Oslo;Christiania",
            ";Pi, roughly?;3,14\n;Capital?;Oslo;Christiania",
            "N°;Intitulé;Solution\n1;Pi, roughly?;3,14\n2;Capital?;Oslo|Christiania",
            "Q;A\nPi, roughly?;3,14\nCapital?;Oslo|Christiania",
            "Vraag;Antwoord\nPi, roughly?;3,14\nCapital?;Oslo|Christiania",
            "Pi, roughly?|3,14\nCapital? | Oslo | Christiania",
            "question_id;questionText;answer;answer2;answer_explanation\n7;Pi, roughly?;3,14;;Maths\n8;Capital?;Oslo;Christiania;Maps",
            "Theme\tANSWER\tQuestion\tNotes\nmaths\t3,14\tPi, roughly?\teasy\nmaps\tOslo | Christiania\t\"Capital?\"\t",
        ],
        &right,
    );
    let toml = "[[questions]]\nquestion = 'Pi, roughly?'\nanswer = '3,14'\n[[questions]]\nQuestion = 'Capital?'\nalso = ['Christiania']\nanswer = 'Oslo'";
    assert_eq!(listed(&Pack::from_toml(toml).unwrap()), right);
    check(&["Which bird hoots?|Owl"], &["Which bird hoots? Owl"]);
    check(&["Where is Bath, roughly?|Somerset, England"], &["Where is Bath, roughly? Somerset, England"]);
}

#[test]
fn only_the_right_option_is_accepted() {
    let right = ["Which bird hoots? Owl [Duck/Owl/Swan]"];
    check(
        &[
            "question,answer1,answer2,answer3,correct\nWhich bird hoots?,Duck,Owl,Swan,2",
            "Question,A,B,C,Answer\nWhich bird hoots?,Duck,Owl,Swan,B",
            "Question;Option A;Option B;Option C;Option D;Answer\nWhich bird hoots?;Duck;Owl;Swan;;Option B",
            "question,choice_1,choice_2,choice_3,correctAnswer\nWhich bird hoots?,Duck,Owl,Swan,owl",
            "question,answer0,answer1,answer2,correct\nWhich bird hoots?,Duck,Owl,Swan,1",
            "category,question,right_answer,wrong_one,wrong_two\nBirds,Which bird hoots?,Owl,Swan,Duck",
            "type,question,correct_answer,incorrect_answers\nmultiple,Which bird hoots?,Owl,\"['Swan', 'Duck']\"",
            "question,correct_answer,options\nWhich bird hoots?,Owl,Duck | Owl | Swan",
            "question,answer,option1,option2\nWhich bird hoots?,Owl,Swan,Duck",
            "Question;Bonne réponse;Mauvaise réponse 1;Mauvaise réponse 2\nWhich bird hoots?;Owl;Swan;Duck",
            "Quiz template,\nAdd questions here,then upload\n,Question - max 120 characters,Answer 1 - max 75,Answer 2 - max 75,Answer 3 - max 75,Time limit (sec),Correct answer(s) - choose one\n1,Which bird hoots?,Duck,Owl,Swan,20,2",
        ],
        &right,
    );
    let toml = "[[q]]\nquestion = 'Which bird hoots?'\noptions = ['Duck', 'Owl', 'Swan']\nanswer = 'B'";
    assert_eq!(listed(&Pack::from_toml(toml).unwrap()), right);
    check(
        &[
            "question,A,B,C,correct\n1+1?,3,1,2,3\n2+3?,5,6,7,1",
            "question,A,B,C,correct_index\n1+1?,3,1,2,2\n2+3?,5,6,7,0",
            "question,A,B,C,answer\n1+1?,3,1,2,2\n2+3?,5,6,7,5",
        ],
        &["1+1? 2 [3/1/2]", "2+3? 5 [5/6/7]"],
    );
    check(&["question,A,B,C,correct\nEven?,two,three,four,\"1,3\""], &["Even? two/four [two/three/four]"]);
    check(&["Owls hoot.,TRUE"], &["Owls hoot. True [True/False]"]);
    let always_first = format!("question,A,B,C,answer\n{}", "Hoots?,Owl,Swan,Duck,A\n".repeat(4));
    check(&[&always_first], &["Hoots? Owl [Duck/Owl/Swan]"; 4]);
}

#[test]
fn an_open_answer_is_accepted_in_each_of_its_forms() {
    for (written, right) in [
        ("<i>Sea Lark</i>", "Sea Lark"),
        ("Ren&eacute;e O&#039;Hara", "Renée O'Hara"),
        ("Nora (of Nora and Ned)", "Nora (of Nora and Ned)/Nora"),
        ("Oslo (or Christiania)", "Oslo (or Christiania)/Christiania/Oslo"),
        ("emu or kiwi", "emu or kiwi/emu/kiwi"),
        ("Trick or Treat", "Trick or Treat"),
        ("AC/DC", "AC/DC"),
        ("25%", "25%/25"),
        ("8 legs", "8 legs/8"),
        ("3 million", "3 million"),
    ] {
        check(&[&format!("Who sang &quot;Blue&quot;?,{written}")], &[&format!("Who sang \"Blue\"? {right}")]);
    }
}

#[test]
fn what_could_be_misread_is_refused_with_what_it_needs() {
    for (sheet, need) in [
        ("Birds,multiple,easy,Which bird hoots?,Owl,Duck", "names the columns"),
        ("Birds,The bird that hoots at night,Owl", "names the columns"),
        ("Which bird hoots?,Duck,Owl,Swan,B", "names the columns"),
        ("Hoots?,Owl,Birds\nBarks?,Dog,Mammals\nSwims?,Cod,Fish", "names the columns"),
        ("Vraag,Goed,Fout\nWhich bird hoots?,Owl,Duck", "names the columns"),
        ("question,answer1,answer2,answer3\nWhich bird hoots?,Owl,Duck,Swan", "add a column `correct`"),
        ("question,A,B,C\nWhich bird hoots?,Owl,Duck,Swan", "call that column `answer`"),
        ("question,red,blue,green,correct\nWhich bird hoots?,Duck,Owl,Swan,2", "`A`, `B`, `C`"),
        ("question_en,question_fr,answer\nWho?,Qui ?,Owl", "rename one"),
        ("question,A,B,C,correct\n1+1?,3,1,2,3", "write letters"),
        ("question,A,B,C,correct_index\nWhich bird hoots?,Duck,Owl,Swan,1", "write letters"),
        ("Question,Correct Answer,Answer 2,Answer 3\nWhich bird hoots?,Owl,Duck,Swan", "does not say which"),
        ("Question,Alternative 1,Alternative 2,Correct\nWhich bird hoots?,Duck,Owl,2", "does not say which"),
        ("Question,Answer,Other answers\nWhich bird hoots?,Owl,\"Duck, Swan, Hen\"", "does not say which"),
        ("Hoots?,Owl,1\nBarks?,Dog,2\nSwims?,Cod,3", "names the columns"),
        ("Which bird hoots?*Owl", "a semicolon, a tab or a |"),
        ("\n\n", "it is empty"),
    ] {
        let outcome = Pack::from_csv(sheet).map(|pack| listed(&pack));
        assert!(outcome.as_ref().is_err_and(|why| why.contains(need)), "{sheet}: {outcome:?}");
    }
}

#[test]
fn a_bad_row_is_named_and_the_rest_is_kept() {
    check(
        &["Why?;Because\n\n\nWho?;\n;Me\n"],
        &["Why? Because", "row 4 has no answer", "row 5 has no question"],
    );
    let cut = "has a comma inside a text; put quotes around that text";
    check(
        &[
            "Why?,Because\nHow many?,1,000\nWho?,Me\nWhere is Bath, roughly?,Somerset\nWhen?,Now\nWhich of these is a bird?,Owl",
        ],
        &[
            "Why? Because",
            "Who? Me",
            "When? Now",
            &format!("row 2 {cut}"),
            &format!("row 4 {cut}"),
            "row 6 asks for a choice, and gives no options",
        ],
    );
    check(
        &["question,A,B,answer\nHoots?,Duck,Owl,Owl\nBarks?,Cat,Cod,Dog\nMany?,1,000,2,A"],
        &[
            "Hoots? Owl [Duck/Owl]",
            "row 3 has an answer that is not among its options",
            "row 4 has more cells than the header; put quotes around a text that holds the separator",
        ],
    );
    let pack = Pack::from_csv(&format!("Why?;Because\n{}", "Who?\n".repeat(5000))).unwrap();
    assert_eq!((pack.questions.len(), pack.skipped.len(), pack.more_skipped), (1, 10, 4990));
}

#[test]
fn a_column_about_the_answer_is_no_answer_and_one_odd_row_sets_no_style() {
    let extras = ["Times correct", "% Correct", "Answered by", "Answer details"];
    let sheets = extras.map(|head| format!("Question,Answer,{head}\nHoots?,Owl,12"));
    check(&sheets.each_ref().map(String::as_str), &["Hoots? Owl"]);
    check(&["Front,Back\nHoots,Owl"], &["Hoots Owl"]);
    check(&["Question,Options,Answer\nHoots?,A) Duck B) Owl C) Swan,B"], &["Hoots? Owl [Duck/Owl/Swan]"]);
    check(
        &["Owls hoot.,T\nOwls bark.,f"],
        &["Owls hoot. True [True/False]", "Owls bark. False [True/False]"],
    );
    check(
        &[
            "Question,Answer,Option 1,Option 2,Option 3\nHoots?,Owl,Duck,Swan,Hen\nLegs?,8,6,4,10\nMoons?,2,1,3,4",
        ],
        &["Hoots? Owl [Duck/Hen/Owl/Swan]", "Legs? 8 [4/6/8/10]", "Moons? 2 [1/2/3/4]"],
    );
    for sheet in [
        "Question,Answer,Correct\nHoots?,Owl,TRUE",
        "Question,Answer,Wrong answers\nHoots?,Owl,\"Duck, Swan\"",
    ] {
        assert!(Pack::from_csv(sheet).unwrap().questions.is_empty(), "{sheet}");
    }
    for fields in [
        "answers = ['Owl', 'Duck', 'Swan']",
        "options = ['Duck', 'Owl', 'Swan']\nanswer = 1",
        "answers = [{ text = 'Duck', correct = false }]",
    ] {
        let pack = Pack::from_toml(&format!("[[q]]\nquestion = 'Hoots?'\n{fields}"));
        assert!(pack.is_err() || pack.unwrap().questions.is_empty(), "{fields}");
    }
}
