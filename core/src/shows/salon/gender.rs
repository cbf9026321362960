//! Whether a guest gets a woman's voice and portrait, as far as words can tell.

use crate::domain::text::{listed, plain_words};
use crate::domain::words::list;

/// A small model takes even Mary Shelley for a man now and then, so it is not asked about these.
const FEMININE_NAMES: &str = "ada agatha alice amelia ana angela anna anne audrey barbara beatrice carmen caroline catherine \
    charlotte claire clara cleopatra colette diana dorothy edith eleanor elena elizabeth ellen emilie emily emma eva florence \
    frances francoise frida gabriela georgia gloria grace hannah harriet helen helene hildegard hypatia ines iris isabel \
    isabelle jane jeanne joan josephine juana julia julie katherine laura lise louise lucia lucy margaret marguerite maria \
    marie marilyn martha mary maya michelle nina olympe rachel rosa rosalind rose ruth sappho sara sarah simone sofia sophie \
    susan sylvia teresa toni ursula victoria virginia";

/// `None` if neither the name nor what is known of them tells.
pub fn is_feminine(name: &str, about: &str) -> Option<bool> {
    let words = plain_words(&format!("{name} {about}"));
    let count = |name| words.iter().filter(|word| list(name).has(word)).count();
    let by_name = || words.first().is_some_and(|first| listed(FEMININE_NAMES, first)).then_some(true);
    let [feminine, masculine] = ["salon.feminine", "salon.masculine"].map(count);
    (feminine != masculine).then_some(feminine > masculine).or_else(by_name)
}
