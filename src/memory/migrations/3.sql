-- A fact's meaning, by the encoder that `meta` names. It goes with the fact, and is made anew when the text changes.
ALTER TABLE facts ADD COLUMN vector BLOB;
CREATE INDEX facts_without_vector ON facts (id) WHERE vector IS NULL;
CREATE TRIGGER vector_follows_text AFTER UPDATE OF text ON facts BEGIN UPDATE facts SET vector = NULL WHERE id = new.id; END;
ALTER TABLE meta ADD COLUMN encoder TEXT;
