-- CreateEnum
CREATE TYPE "Role" AS ENUM ('PLAYER', 'MODERATOR', 'ADMIN');

-- CreateEnum
CREATE TYPE "UserKind" AS ENUM ('GUEST', 'REGISTERED', 'BOT', 'HOUSE_BOT');

-- CreateEnum
CREATE TYPE "UserStatus" AS ENUM ('ACTIVE', 'BANNED', 'DELETED');

-- CreateEnum
CREATE TYPE "Revocation" AS ENUM ('REMOVED', 'SIGNED_OUT');

-- CreateEnum
CREATE TYPE "Mode" AS ENUM ('BINARY_DUEL', 'PRECISION_DUEL', 'SABOTAGE');

-- CreateEnum
CREATE TYPE "MatchStatus" AS ENUM ('IN_PROGRESS', 'FINISHED', 'ABORTED');

-- CreateEnum
CREATE TYPE "PlayerResult" AS ENUM ('WIN', 'LOSS', 'DRAW', 'ABANDONED');

-- CreateEnum
CREATE TYPE "QuestionType" AS ENUM ('BINARY', 'NUMERIC');

-- CreateEnum
CREATE TYPE "ReportStatus" AS ENUM ('OPEN', 'DISMISSED', 'RETIRED');

-- CreateEnum
CREATE TYPE "SoloMode" AS ENUM ('survival', 'precision');

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "usernameKey" TEXT,
    "email" TEXT,
    "passwordHash" TEXT,
    "avatarUrl" TEXT,
    "role" "Role" NOT NULL DEFAULT 'PLAYER',
    "kind" "UserKind" NOT NULL,
    "status" "UserStatus" NOT NULL DEFAULT 'ACTIVE',
    "tokenVersion" INTEGER NOT NULL DEFAULT 0,
    "siteKey" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastSeenAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "ownerId" TEXT,
    "apiKeyHash" TEXT,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RefreshToken" (
    "hash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "familyId" TEXT NOT NULL,
    "tokenVersion" INTEGER NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "rotatedAt" TIMESTAMPTZ(3),

    CONSTRAINT "RefreshToken_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "AccountChange" (
    "number" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "revocation" "Revocation",

    CONSTRAINT "AccountChange_pkey" PRIMARY KEY ("number")
);

-- CreateTable
CREATE TABLE "Match" (
    "id" TEXT NOT NULL,
    "mode" "Mode" NOT NULL,
    "status" "MatchStatus" NOT NULL DEFAULT 'IN_PROGRESS',
    "rules" TEXT NOT NULL,
    "roomCode" TEXT,
    "groupCode" TEXT,
    "setup" JSONB NOT NULL,
    "owner" TEXT,
    "epoch" INTEGER NOT NULL DEFAULT 1,
    "takeover" JSONB,
    "ending" JSONB,
    "winnerId" TEXT,
    "roundsPlayed" INTEGER NOT NULL DEFAULT 0,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Match_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "MatchPlayer" (
    "matchId" TEXT NOT NULL,
    "side" SMALLINT NOT NULL,
    "userId" TEXT NOT NULL,
    "opponentId" TEXT NOT NULL,
    "mode" "Mode" NOT NULL,
    "active" BOOLEAN NOT NULL,
    "result" "PlayerResult",
    "livesRemaining" INTEGER,
    "correctAnswers" INTEGER NOT NULL DEFAULT 0,
    "ratingBefore" DOUBLE PRECISION,
    "ratingAfter" DOUBLE PRECISION,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "MatchPlayer_pkey" PRIMARY KEY ("matchId","side")
);

-- CreateTable
CREATE TABLE "Round" (
    "matchId" TEXT NOT NULL,
    "number" SMALLINT NOT NULL,
    "questionId" TEXT NOT NULL,
    "question" JSONB NOT NULL,

    CONSTRAINT "Round_pkey" PRIMARY KEY ("matchId","number")
);

-- CreateTable
CREATE TABLE "Answer" (
    "matchId" TEXT NOT NULL,
    "roundNumber" SMALLINT NOT NULL,
    "side" SMALLINT NOT NULL,
    "optionId" TEXT,
    "value" DOUBLE PRECISION,
    "isCorrect" BOOLEAN NOT NULL,
    "deviation" DOUBLE PRECISION,
    "lifeDelta" INTEGER NOT NULL,
    "livesRemaining" INTEGER NOT NULL,
    "byBot" BOOLEAN NOT NULL,

    CONSTRAINT "Answer_pkey" PRIMARY KEY ("matchId","roundNumber","side")
);

-- CreateTable
CREATE TABLE "Category" (
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "groupsOnly" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Category_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Question" (
    "id" TEXT NOT NULL,
    "type" "QuestionType" NOT NULL,
    "category" TEXT NOT NULL,
    "wordings" JSONB NOT NULL,
    "correctIndex" SMALLINT,
    "correctValue" DOUBLE PRECISION,
    "tolerancePercent" DOUBLE PRECISION,
    "builtin" BOOLEAN NOT NULL DEFAULT false,
    "edited" BOOLEAN NOT NULL DEFAULT false,
    "retired" BOOLEAN NOT NULL DEFAULT false,
    "position" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "Question_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "QuestionFingerprint" (
    "hash" TEXT NOT NULL,

    CONSTRAINT "QuestionFingerprint_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "BankRevision" (
    "id" INTEGER NOT NULL,
    "value" INTEGER NOT NULL,

    CONSTRAINT "BankRevision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Report" (
    "id" TEXT NOT NULL,
    "questionId" TEXT NOT NULL,
    "reporterId" TEXT NOT NULL,
    "reason" TEXT,
    "status" "ReportStatus" NOT NULL DEFAULT 'OPEN',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Report_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Group" (
    "code" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "mode" "Mode" NOT NULL,
    "category" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "closedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Group_pkey" PRIMARY KEY ("code")
);

-- CreateTable
CREATE TABLE "PlayerStats" (
    "userId" TEXT NOT NULL,
    "mode" "Mode" NOT NULL,
    "gamesPlayed" INTEGER NOT NULL DEFAULT 0,
    "gamesWon" INTEGER NOT NULL DEFAULT 0,
    "currentStreak" INTEGER NOT NULL DEFAULT 0,
    "bestStreak" INTEGER NOT NULL DEFAULT 0,
    "deviationSum" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "numericAnswers" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "PlayerStats_pkey" PRIMARY KEY ("userId","mode")
);

-- CreateTable
CREATE TABLE "Ranking" (
    "userId" TEXT NOT NULL,
    "mode" "Mode" NOT NULL,
    "rating" DOUBLE PRECISION NOT NULL,
    "deviation" DOUBLE PRECISION NOT NULL,
    "volatility" DOUBLE PRECISION NOT NULL,
    "wins" INTEGER NOT NULL DEFAULT 0,
    "losses" INTEGER NOT NULL DEFAULT 0,
    "listed" BOOLEAN NOT NULL,
    "sortKey" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Ranking_pkey" PRIMARY KEY ("userId","mode")
);

-- CreateTable
CREATE TABLE "RankingBand" (
    "mode" "Mode" NOT NULL,
    "shift" INTEGER NOT NULL,
    "band" INTEGER NOT NULL,
    "players" INTEGER NOT NULL,

    CONSTRAINT "RankingBand_pkey" PRIMARY KEY ("mode","shift","band")
);

-- CreateTable
CREATE TABLE "SoloGame" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "mode" "SoloMode" NOT NULL,
    "lang" TEXT NOT NULL,
    "question" JSONB,
    "dealt" TEXT[],
    "answerBy" TIMESTAMPTZ(3) NOT NULL,
    "roundsPlayed" INTEGER NOT NULL,
    "lives" INTEGER NOT NULL,
    "streak" INTEGER NOT NULL,
    "bestStreak" INTEGER NOT NULL,
    "score" INTEGER NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "SoloGame_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SoloStats" (
    "userId" TEXT NOT NULL,
    "mode" "SoloMode" NOT NULL,
    "bestScore" INTEGER NOT NULL DEFAULT 0,
    "reachedAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "listed" BOOLEAN NOT NULL,

    CONSTRAINT "SoloStats_pkey" PRIMARY KEY ("userId","mode")
);

-- CreateTable
CREATE TABLE "Setting" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Site" (
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "origins" TEXT[],
    "modes" "Mode"[],
    "validFrom" TIMESTAMPTZ(3),
    "validUntil" TIMESTAMPTZ(3),
    "accent" TEXT,
    "background" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Site_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_usernameKey_key" ON "User"("usernameKey");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "User_ownerId_idx" ON "User"("ownerId");

-- CreateIndex
CREATE INDEX "User_kind_lastSeenAt_idx" ON "User"("kind", "lastSeenAt");

-- CreateIndex
CREATE INDEX "RefreshToken_userId_idx" ON "RefreshToken"("userId");

-- CreateIndex
CREATE INDEX "RefreshToken_familyId_idx" ON "RefreshToken"("familyId");

-- CreateIndex
CREATE INDEX "RefreshToken_expiresAt_idx" ON "RefreshToken"("expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Match_roomCode_key" ON "Match"("roomCode");

-- CreateIndex
CREATE INDEX "Match_owner_idx" ON "Match"("owner") WHERE (status = 'IN_PROGRESS'::"MatchStatus");

-- CreateIndex
CREATE INDEX "Match_groupCode_idx" ON "Match"("groupCode") WHERE ("groupCode" IS NOT NULL);

-- CreateIndex
CREATE INDEX "MatchPlayer_userId_finishedAt_idx" ON "MatchPlayer"("userId", "finishedAt" DESC);

-- CreateIndex
CREATE INDEX "MatchPlayer_opponentId_idx" ON "MatchPlayer"("opponentId");

-- CreateIndex
CREATE UNIQUE INDEX "MatchPlayer_userId_key" ON "MatchPlayer"("userId") WHERE (active);

-- CreateIndex
CREATE INDEX "Round_questionId_idx" ON "Round"("questionId");

-- CreateIndex
CREATE UNIQUE INDEX "Category_nameKey_key" ON "Category"("nameKey");

-- CreateIndex
CREATE INDEX "Category_groupsOnly_idx" ON "Category"("name") WHERE ("groupsOnly");

-- CreateIndex
CREATE UNIQUE INDEX "Question_position_key" ON "Question"("position");

-- CreateIndex
CREATE UNIQUE INDEX "Question_revision_key" ON "Question"("revision");

-- CreateIndex
CREATE INDEX "Report_status_createdAt_idx" ON "Report"("status", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Report_questionId_reporterId_key" ON "Report"("questionId", "reporterId") WHERE (status = 'OPEN'::"ReportStatus");

-- CreateIndex
CREATE INDEX "Ranking_mode_sortKey_userId_idx" ON "Ranking"("mode", "sortKey", "userId") WHERE (listed);

-- CreateIndex
CREATE INDEX "SoloGame_userId_mode_finishedAt_idx" ON "SoloGame"("userId", "mode", "finishedAt" DESC);

-- CreateIndex
CREATE UNIQUE INDEX "SoloGame_userId_mode_key" ON "SoloGame"("userId", "mode") WHERE ("finishedAt" IS NULL);

-- CreateIndex
CREATE INDEX "SoloStats_mode_bestScore_reachedAt_userId_idx" ON "SoloStats"("mode", "bestScore" DESC, "reachedAt", "userId") WHERE (listed);

-- AddForeignKey
ALTER TABLE "User" ADD CONSTRAINT "User_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "User"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RefreshToken" ADD CONSTRAINT "RefreshToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Match" ADD CONSTRAINT "Match_groupCode_fkey" FOREIGN KEY ("groupCode") REFERENCES "Group"("code") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchPlayer" ADD CONSTRAINT "MatchPlayer_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchPlayer" ADD CONSTRAINT "MatchPlayer_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MatchPlayer" ADD CONSTRAINT "MatchPlayer_opponentId_fkey" FOREIGN KEY ("opponentId") REFERENCES "User"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Round" ADD CONSTRAINT "Round_matchId_fkey" FOREIGN KEY ("matchId") REFERENCES "Match"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Answer" ADD CONSTRAINT "Answer_matchId_roundNumber_fkey" FOREIGN KEY ("matchId", "roundNumber") REFERENCES "Round"("matchId", "number") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_category_fkey" FOREIGN KEY ("category") REFERENCES "Category"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_questionId_fkey" FOREIGN KEY ("questionId") REFERENCES "Question"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_reporterId_fkey" FOREIGN KEY ("reporterId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PlayerStats" ADD CONSTRAINT "PlayerStats_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Ranking" ADD CONSTRAINT "Ranking_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SoloGame" ADD CONSTRAINT "SoloGame_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SoloStats" ADD CONSTRAINT "SoloStats_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;
