//! Numbers as a person would read them, by the rules of each `language.toml`.

use antenne_core::script::{ReplyFilter, SpeechRules, spoken};
use antenne_core::settings::Settings;

use super::language;

/// Each line of `table` is what is written, `=>`, and what is said.
fn check(code: &str, table: &str) {
    let rows = table.lines().filter_map(|row| row.trim().split_once(" => "));
    let wrong: Vec<_> = rows
        .map(|(written, right)| (written, spoken::say(written, language(code), &[]), right))
        .filter(|(_, said, right)| said != right)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn spanish_is_read_as_a_person_would() {
    check(
        "es",
        "0, 16, 21, 22, 31, 99 => cero, dieciséis, veintiuno, veintidós, treinta y uno, noventa y nueve
        100, 101, 555, 1000, 1001 => cien, ciento uno, quinientos cincuenta y cinco, mil, mil uno
        21.000, 1.000.000, 2.500.000 => veintiún mil, un millón, dos millones quinientos mil
        3.000.000.000 => tres mil millones
        1 gato, 1 gata, 21 personas, 21 días => un gato, una gata, veintiuna personas, veintiún días
        200 noches y 201 libros => doscientas noches y doscientos un libros
        1.000.000 personas, 1 de cada 3 => un millón de personas, uno de cada tres
        3,14 y 0,05 y 21 % => tres coma catorce y cero coma cero cinco y veintiuno por ciento
        4,50 €, 1 €, 0,99 € => cuatro euros con cincuenta, un euro, noventa y nueve céntimos
        $21, 1.234,50 $, 2 M€ => veintiún dólares, mil doscientos treinta y cuatro dólares con cincuenta, dos millones de euros
        1 £ o 5 €/mes => una libra o cinco euros al mes
        1 km, 1 h, -5 ºC, 2x => un kilómetro, una hora, menos cinco grados Celsius, dos veces
        el 25/12/2026 => el veinticinco de diciembre de dos mil veintiséis
        a las 21:30, a la 1:00 => a las veintiuna y treinta, a la una en punto
        el 1.º, la 2.ª, el 3er día, la 21ª => el primero, la segunda, el tercer día, la vigésima primera
        Felipe VI, Isabel II, siglo XXI => Felipe sexto, Isabel segunda, siglo veintiuno
        ¿Llamo al 024? La Sra. Ruiz => Llamo al cero dos cuatro? La señora Ruiz
        3-5 días, 8/10, 1/2 hora => tres a cinco días, ocho de diez, media hora",
    );
}

#[test]
fn german_is_read_as_a_person_would() {
    check(
        "de",
        "0, 1, 16, 17, 21, 30, 99 => null, eins, sechzehn, siebzehn, einundzwanzig, dreißig, neunundneunzig
        100, 101, 1000, 1001 => einhundert, einhunderteins, eintausend, eintausendeins
        21.000, 1.000.000, 2.500.000 => einundzwanzigtausend, eine Million, zwei Millionen fünfhunderttausend
        1 Hund, 1 Katze, 1 Person, 1 von 3 => ein Hund, eine Katze, eine Person, eins von drei
        3,14 und 21 % => drei Komma eins vier und einundzwanzig Prozent
        4,50 €, 1 €, 0,99 € => vier Euro fünfzig, ein Euro, neunundneunzig Cent
        1 Mio. € oder 1.234,50 $ => eine Million Euro oder eintausendzweihundertvierunddreißig Dollar fünfzig
        1 km, 1 h, 2 h, -5 °C => ein Kilometer, eine Stunde, zwei Stunden, minus fünf Grad Celsius
        am 03.10.1990 => am dritten Oktober neunzehnhundertneunzig
        der 25.12.2026 => der fünfundzwanzigste Dezember zweitausendsechsundzwanzig
        Freitag, 1. Mai => Freitag, erster Mai
        um 21:30 Uhr, um 1 Uhr, um 9:00 => um einundzwanzig Uhr dreißig, um ein Uhr, um neun Uhr
        der 1. Platz, im 7. Stock, zum 100. Mal => der erste Platz, im siebten Stock, zum einhundertsten Mal
        seit 1989, die 80er => seit neunzehnhundertneunundachtzig, die achtziger
        1932 Leute => eintausendneunhundertzweiunddreißig Leute
        Ludwig XIV und z. B. Dr. Lenz => Ludwig der vierzehnte und zum Beispiel Doktor Lenz
        ruf die 112 an => ruf die eins eins zwei an
        3-5 Tage, 1 1/2 Stunden => drei bis fünf Tage, eineinhalb Stunden",
    );
}

#[test]
fn portuguese_is_read_as_a_person_would() {
    check(
        "pt",
        "0, 16, 21, 99 => zero, dezesseis, vinte e um, noventa e nove
        100, 101, 555, 1000, 1001 => cem, cento e um, quinhentos e cinquenta e cinco, mil, mil e um
        1.200, 1.234, 21.000 => mil e duzentos, mil duzentos e trinta e quatro, vinte e um mil
        1.000.000, 2.500.000 => um milhão, dois milhões e quinhentos mil
        1 gato, 2 gatas, 21 pessoas, 2 dias => um gato, duas gatas, vinte e uma pessoas, dois dias
        200 noites e 2.000 mensagens => duzentas noites e duas mil mensagens
        1.000.000 pessoas, 2 de cada 3 => um milhão de pessoas, dois de cada três
        3,14 e 2% => três vírgula catorze e dois por cento
        R$ 4,50, R$ 1, R$0,99 => quatro reais e cinquenta centavos, um real, noventa e nove centavos
        R$ 2 milhões, US$ 21, 2 £ => dois milhões de reais, vinte e um dólares, duas libras
        1 km, 2 h, -5 ºC, 2x => um quilômetro, duas horas, menos cinco graus Celsius, duas vezes
        em 01/05/2026 => em primeiro de maio de dois mil e vinte e seis
        às 21h30, às 2h, às 22:00 => às vinte e uma e trinta, às duas horas, às vinte e duas horas
        o 1º, a 2ª, a 23ª => o primeiro, a segunda, a vigésima terceira
        Pedro II, Elizabeth II, século XXI => Pedro segundo, Elizabeth segunda, século vinte e um
        ligue 188 agora, vc e a Dra. Ana => ligue um oito oito agora, você e a doutora Ana",
    );
}

#[test]
fn a_dot_that_makes_an_ordinal_or_a_title_ends_no_sentence() {
    for (code, text, sentences) in [
        ("de", "Wir sehen uns am 3. Mai bei Dr. Lenz. Es waren 3. Mehr nicht.", 3),
        ("es", "La Sra. Ruiz trae té, pan, etc. ¿Vienes?", 2),
    ] {
        let rules = SpeechRules { language: language(code), ..SpeechRules::new(&Settings::default()) };
        let lines = ReplyFilter::recite(&rules, &[], text).unwrap();
        assert_eq!(lines.iter().filter(|line| line.ends_sentence).count(), sentences, "{lines:?}");
    }
}
