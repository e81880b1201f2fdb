-- CreateEnum
CREATE TYPE "ReportStatus" AS ENUM ('OPEN', 'DISMISSED', 'RETIRED');

-- AlterTable
ALTER TABLE "Question" ADD COLUMN     "builtin" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "category" TEXT NOT NULL,
ADD COLUMN     "correctIndex" SMALLINT,
ADD COLUMN     "correctValue" DOUBLE PRECISION,
ADD COLUMN     "edited" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "position" INTEGER NOT NULL,
ADD COLUMN     "retired" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "revision" INTEGER NOT NULL,
ADD COLUMN     "tolerancePercent" DOUBLE PRECISION,
ADD COLUMN     "wordings" JSONB NOT NULL;

-- AlterTable
ALTER TABLE "Report" ADD COLUMN     "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "questionId" TEXT NOT NULL,
ADD COLUMN     "reason" TEXT,
ADD COLUMN     "status" "ReportStatus" NOT NULL DEFAULT 'OPEN';

-- CreateTable
CREATE TABLE "Category" (
    "name" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "groupsOnly" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Category_pkey" PRIMARY KEY ("name")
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

-- CreateIndex
CREATE UNIQUE INDEX "Category_nameKey_key" ON "Category"("nameKey");

-- CreateIndex
CREATE INDEX "Category_groupsOnly_idx" ON "Category"("name") WHERE ("groupsOnly");

-- CreateIndex
CREATE UNIQUE INDEX "Question_revision_key" ON "Question"("revision");

-- CreateIndex
CREATE INDEX "Report_status_createdAt_idx" ON "Report"("status", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Report_questionId_reporterId_key" ON "Report"("questionId", "reporterId") WHERE (status = 'OPEN'::"ReportStatus");

-- AddForeignKey
ALTER TABLE "Question" ADD CONSTRAINT "Question_category_fkey" FOREIGN KEY ("category") REFERENCES "Category"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_questionId_fkey" FOREIGN KEY ("questionId") REFERENCES "Question"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
