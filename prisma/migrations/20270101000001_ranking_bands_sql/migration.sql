-- "Ranking"."sortKey" has 24 bits: provisional or not (1), the rating as shown, highest first (17), and a lot
-- drawn from the user's id (6), which spreads out the thousands who share a rating after their first match.
CREATE FUNCTION set_ranking_sort_key() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW."sortKey" := ((NEW.deviation > 110)::int << 23)
    + ((65536 - floor(least(greatest(NEW.rating, -65535), 65535) + 0.5)::int) << 6)
    + (hashtext(NEW."userId") & 63);
  RETURN NEW;
END $$;

CREATE TRIGGER set_sort_key BEFORE INSERT OR UPDATE ON "Ranking"
  FOR EACH ROW EXECUTE FUNCTION set_ranking_sort_key();

-- "RankingBand" counts the listed players under each 6-bit prefix of that key. One upsert a statement, in
-- the order of the primary key, so that two transactions cannot deadlock on it.
CREATE FUNCTION count_ranking_bands() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  changes "RankingBand"[] := '{}';
BEGIN
  IF TG_OP <> 'INSERT' THEN
    changes := changes || ARRAY(SELECT (mode, 0, "sortKey", -1)::"RankingBand" FROM old_rows WHERE listed);
  END IF;
  IF TG_OP <> 'DELETE' THEN
    changes := changes || ARRAY(SELECT (mode, 0, "sortKey", 1)::"RankingBand" FROM new_rows WHERE listed);
  END IF;
  INSERT INTO "RankingBand" AS counted (mode, shift, band, players)
  SELECT change.mode, level.shift, change.band >> level.shift, sum(change.players)
  FROM unnest(changes) AS change, (VALUES (0), (6), (12), (18)) AS level (shift)
  GROUP BY 1, 2, 3
  HAVING sum(change.players) <> 0
  ORDER BY 1, 2, 3
  ON CONFLICT (mode, shift, band) DO UPDATE SET players = counted.players + excluded.players;
  RETURN NULL;
END $$;

CREATE TRIGGER count_inserted AFTER INSERT ON "Ranking" REFERENCING NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION count_ranking_bands();
CREATE TRIGGER count_updated AFTER UPDATE ON "Ranking" REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
  FOR EACH STATEMENT EXECUTE FUNCTION count_ranking_bands();
CREATE TRIGGER count_deleted AFTER DELETE ON "Ranking" REFERENCING OLD TABLE AS old_rows
  FOR EACH STATEMENT EXECUTE FUNCTION count_ranking_bands();
