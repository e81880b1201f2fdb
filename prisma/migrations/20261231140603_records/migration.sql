-- CreateEnum
CREATE TYPE "SoloMode" AS ENUM ('survival', 'precision');

-- AlterTable
ALTER TABLE "Ranking" ADD COLUMN     "sortKey" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "SoloGame" ADD COLUMN     "answerBy" TIMESTAMPTZ(3) NOT NULL,
ADD COLUMN     "bestStreak" INTEGER NOT NULL,
ADD COLUMN     "dealt" TEXT[],
ADD COLUMN     "finishedAt" TIMESTAMPTZ(3),
ADD COLUMN     "lang" TEXT NOT NULL,
ADD COLUMN     "lives" INTEGER NOT NULL,
ADD COLUMN     "mode" "SoloMode" NOT NULL,
ADD COLUMN     "question" JSONB,
ADD COLUMN     "roundsPlayed" INTEGER NOT NULL,
ADD COLUMN     "score" INTEGER NOT NULL,
ADD COLUMN     "streak" INTEGER NOT NULL;

-- AlterTable
ALTER TABLE "SoloStats" DROP CONSTRAINT "SoloStats_pkey",
ADD COLUMN     "bestScore" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "listed" BOOLEAN NOT NULL,
ADD COLUMN     "mode" "SoloMode" NOT NULL,
ADD COLUMN     "reachedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD CONSTRAINT "SoloStats_pkey" PRIMARY KEY ("userId", "mode");

-- CreateTable
CREATE TABLE "RankingBand" (
    "mode" "Mode" NOT NULL,
    "shift" INTEGER NOT NULL,
    "band" INTEGER NOT NULL,
    "players" INTEGER NOT NULL,

    CONSTRAINT "RankingBand_pkey" PRIMARY KEY ("mode","shift","band")
);

-- CreateIndex
CREATE INDEX "Ranking_mode_sortKey_userId_idx" ON "Ranking"("mode", "sortKey", "userId") WHERE (listed);

-- CreateIndex
CREATE INDEX "SoloGame_userId_mode_finishedAt_idx" ON "SoloGame"("userId", "mode", "finishedAt" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "SoloGame_userId_mode_key" ON "SoloGame"("userId", "mode") WHERE ("finishedAt" IS NULL);

-- CreateIndex
CREATE INDEX "SoloStats_mode_bestScore_reachedAt_userId_idx" ON "SoloStats"("mode", "bestScore" DESC, "reachedAt", "userId") WHERE (listed);
