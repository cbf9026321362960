//! Everyday words. Viewers name themselves after them, and they spell slurs by accident, so the guards
//! need more evidence before they act on one.

use std::collections::HashSet;
use std::sync::LazyLock;

const WORDS: &str = "
a able about absolument absolutely actually after again ah ailleurs alas all allez allons almost alone alors already
alright also always am amazing ami amis amour an and animal answer any anyone anything anyway apparently apple apres
are art as ask assez at attends attention au aussi autumn avec away back bacon bad banana bar be bear beau beaucoup
beautiful because bed beer before besides best better bien bientot biere big bird birds black blue boat bold bon
bonjour bonne bonsoir book books boring boss both boy bravo bread breakfast bref brilliant bro brown buddy business
but butter by ca cafe cake call calm can candy captain car careful cat cats ce cela cependant certainly certes
chance chaos chat cheers cheese cher chess chicken chief chien chill chocolate ciel cigar cinema city classic
clearly cloud coffee cold come comme comment congratulations cookie cookies cool correct could crazy crow crows cute
dad dance dans dark darling day de dear death definitely demain des desole did dieu dinner dis do doctor does dog
dogs donc done door down dream drink du duck dude earth easy eat eau ecoute eh either elle else en encore end enfin
enough ensuite est et ete even evening ever everybody everyone everything evidemment exactement exactly excellent
fair false family fantastic fast faux fear feu fille film finally fine fire first fish folks food football for
forest fortunately franchement frankly free french friday friend friends frog from fromage fun funny future game
gamer games gaming garden gentlemen get ghost girl give go god gold golf good goodbye goodness goodnight granted
great green guitar guy guys ha had happy hard has have he heart helas hell hello help her here heureusement hey hi
hier him his history hiver hmm home honestly honey honnetement hope hopefully horse hot house how however i ice ici
idea if il imagine in indeed instead interesting is it its jamais jazz je jeu jeux joke jour joy just king know la
ladies lady last late later le lemon les less let life light like listen little live livre lol long look lord lost
loup love lovely luck luckily lucky lui lunch lune mad madam madame magic maintenant mais maison make
malheureusement man many mate math maths may maybe me meanwhile mer merci metal midnight might milk mind moi mom mon
monday monde money monsieur moon more morning most mostly movie movies much music musique must my name naturally
nature ne neither never new news next nice night no nobody non none nope normal not nothing nous now nuit obviously
ocean odd of off oh ok okay old on once one only oops or orange other otherwise ou oui our out over owl owls pain
pal par pardon parfait parfois pas pasta patience peace people perfect perhaps personally personne petit peu physics
piano pie pineapple pizza play please pluie plus poetry pop potato pour pourquoi pourtant power precisely probably
professor puis purple quand que queen question qui quick quiet quite quoi rain rap rather read real really red relax
remember rice rien right rock roi sad sadly salt salut same sans say school science se sea second see seriously
shadow she si silence simple simply sinon sir sky sleep slow small snow so soir soleil some somebody someone
something sometimes song soon sorry soup souvent space splendid sport spring star stars stay still stop storm story
strange stream sugar summer sun sunday super sur sure surely surtout sushi sweet ta table take taste te tea
technically temps tennis test than thank thanks that the their them then there they thing think third this though
three tiens time to toast today toi tomorrow tonight too tough toujours tous tout tree tres trop true truly truth
try tu two un une unfortunately up us use usually very vie viewer vin voila vous voyons vrai vraiment wait want war
was water way we weather weird welcome well were wet what whatever when where which whisky white who why wild will
wind wine winter wisdom with wolf wonderful word work world worse would wow wrong yeah yellow yes yesterday yet you
young your";

/// `word` is lower case, without accents.
pub fn is_common(word: &str) -> bool {
    static SET: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDS.split_whitespace().collect());
    SET.contains(word)
}
